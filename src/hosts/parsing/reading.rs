//! What a host makes of a SKILL.md, and the interface of the code that works it out.

use std::borrow::Cow;
use std::sync::Arc;

use super::flaw::ReadFlaw;
use crate::skill::{FileHead, Summary};
use crate::text;

/// Reads a skill as one host was seen to.
#[expect(unused_variables, reason = "the defaults ignore their arguments")]
pub trait SkillParser: Sync {
    /// An error means that the host refuses the skill.
    fn read(&self, files: SkillFiles) -> Result<Reading, ReadFlaw>;

    /// The path, within a skill, of a second file that the host reads.
    fn side_file(&self) -> Option<&'static str> {
        None
    }

    /// Whether a skill's name depends on its frontmatter, and not only on its folder.
    fn names_by_frontmatter(&self) -> bool {
        true
    }

    /// The name under which the host lists the skill, and by which its settings know it. `None`
    /// means that it refuses the skill for want of a usable one.
    fn call_name<'a>(&self, parts: NameParts<'a>) -> Option<Cow<'a, str>> {
        parts.declared.map(Cow::Borrowed)
    }

    /// What keeps the skill from the listing, which may depend on whether it is in a plugin.
    fn restriction<'a>(&self, reading: &'a Reading, is_in_plugin: bool) -> Option<&'a Restriction> {
        reading.restriction.as_ref()
    }

    /// Whether a skill with a restriction still hides a weaker one of its name.
    fn restricted_skills_hide_others(&self) -> bool {
        true
    }
}

/// What a parser is given.
#[derive(Clone, Copy)]
pub struct SkillFiles<'a> {
    pub head: &'a FileHead,
    pub is_command: bool,
    /// The text of its [`SkillParser::side_file`], if the skill has one.
    pub side_file: Option<&'a str>,
}

/// All that a host may make a skill's name from.
#[derive(Clone, Copy)]
pub struct NameParts<'a> {
    /// The [`Reading::name`].
    pub declared: Option<&'a str>,
    /// The name of the folder by which the host reaches it.
    pub folder: &'a str,
    pub plugin: Option<&'a str>,
}

/// A skill as a host has understood it. Nothing in it is masked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub name: Option<String>,
    pub description: Arc<str>,
    /// Whether the description was taken from the body, for want of one in the frontmatter.
    pub is_described_by_body: bool,
    /// More text that the host lists after the description.
    pub addition: Option<String>,
    pub restriction: Option<Restriction>,
    /// A flaw that the host puts up with, at the cost of some or all of the fields.
    pub flaw: Option<ReadFlaw>,
}

/// Something in a skill's own files that keeps it from the listing.
#[derive(Clone, Debug, PartialEq)]
pub enum Restriction {
    /// Only the user can start it, for the reason in this clause.
    UserOnly(&'static str),
    /// It is listed once a file is touched that matches one of these globs.
    Paths(Vec<String>),
    /// Neither the user nor the model can start it.
    Unstartable,
}

impl Restriction {
    pub const MODEL_INVOCATION_DISABLED: Self =
        Self::UserOnly("it has `disable-model-invocation: true`");
}

impl Reading {
    /// Whether the description has other words than the one that its author wrote.
    pub fn misreads(&self, summary: &Summary) -> bool {
        self.differs_from(&summary.description)
    }

    /// A clause that quotes the description, and gives the cause if that is known.
    pub fn describe_misreading(&self) -> String {
        const QUOTED_CELLS: usize = 80;
        let one_line = text::one_line(&text::mask(&self.description));
        let clause = format!(
            "the model gets `{}` as its description",
            text::truncate(&one_line, QUOTED_CELLS)
        );
        match &self.flaw {
            Some(flaw) => format!("{clause}, because {flaw}"),
            None => clause,
        }
    }

    /// Like [`Self::misreads`], for a description that is masked and not empty.
    pub fn differs_from(&self, written: &str) -> bool {
        if written.is_empty() || *self.description == *written {
            return false;
        }
        let composed = text::composed(&self.description);
        let shown = text::mask(&composed);
        !shown.split_whitespace().eq(written.split_whitespace())
    }
}
