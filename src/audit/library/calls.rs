//! Tells where a skill's text calls another skill or an agent, and who is to make that call.

use std::ops::Range;

use crate::audit::paths::installed::install_paths;
use crate::audit::purpose::describes_bundles;
use crate::audit::quotes::is_in_quotes;
use crate::markdown::{Document, LineKind};
use crate::skill::Skill;
use crate::text::{Pattern, WordList, words};

/// How much of a line, on each side of a name, is read to tell how the name is meant.
const CONTEXT_LENGTH: usize = 160;

/// How many of a name's mentions are read to see whether one makes it optional.
const MAX_MENTIONS_READ: usize = 20;

/// How many calls in a tool's own syntax, and how many paths, are read.
const MAX_WRITTEN_OUT: usize = 50;

/// How a text calls something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallKind {
    /// The model is to start it now, as in "invoke `a-b`".
    Order,
    /// It is where to turn for something else, as in "for that, see the `a-b` skill".
    Referral,
    /// The user is told to type its command.
    ByUser,
    /// It is given as the type of an agent.
    AsAgent,
    /// One of its files is read through the project's skills folder.
    FileInProject,
}

/// The calls of `skill`: those that are written out for a tool, and those among `names`.
pub fn find(skill: &Skill, names: &[Range<usize>]) -> Vec<(Range<usize>, CallKind)> {
    let main = &skill.main;
    let mut calls = written_out(skill);
    for name in names {
        calls.extend(kind_in_prose(main, name).map(|kind| (name.clone(), kind)));
    }
    calls
}

fn written_out(skill: &Skill) -> Vec<(Range<usize>, CallKind)> {
    static SKILL_TOOL: Pattern =
        Pattern::new(r#"\bSkill\((?:\{? ?(?:skill|command) ?[:=] ?)?["']?/?([a-z][\w:-]*)["') ,]"#);
    static AGENT_TYPE: Pattern =
        Pattern::new(r#"subagent_type["`*]* ?[:=][ *]*["'`]?([a-z][\w:-]*)(?:[^\w:{<-]|$)"#);
    let main = &skill.main;
    let text = main.text();
    let mut calls = Vec::new();
    for (keyword, pattern, kind) in [
        ("Skill(", &SKILL_TOOL, CallKind::Order),
        ("subagent_type", &AGENT_TYPE, CallKind::AsAgent),
    ] {
        if text.contains(keyword) {
            let names = pattern.groups(text).take(MAX_WRITTEN_OUT);
            calls.extend(names.map(|name| (name, kind)));
        }
    }
    if text.contains("/skills/") {
        for path in install_paths(main).take(MAX_WRITTEN_OUT) {
            let end = path.range.start + path.folder.len();
            let (before, _) = main.source.context(&path.range, CONTEXT_LENGTH);
            if path.is_in_project && sends_reader(before) && skill.bundle.get(path.file).is_none() {
                calls.push((end - path.skill.len()..end, CallKind::FileInProject));
            }
        }
    }
    calls.retain(|(name, kind)| {
        // The word "agent" is a hedge only beside a skill's name.
        main.kind_at(name.start) != LineKind::Frontmatter
            && (*kind == CallKind::AsAgent || !is_hedged(main, name))
    });
    if !calls.is_empty() && describes_bundles(skill) {
        calls.clear();
    }
    if let Some(agent) = skill.frontmatter.field("agent")
        && skill.frontmatter.text("agent") == text.get(agent.node.range.clone())
    {
        calls.push((agent.node.range.clone(), CallKind::AsAgent));
    }
    calls
}

fn sends_reader(before: &str) -> bool {
    static SENDS: Pattern =
        Pattern::new(r"(?i)\b(?:see|read|follow|load|run|python3?|bash|node)[\s:*`]*(?:\./)?$");
    SENDS.is_match(before)
}

fn kind_in_prose(main: &Document, range: &Range<usize>) -> Option<CallKind> {
    static THE_WORD_SKILL: Pattern = Pattern::new(r"^`\**\s+skill\b");
    let name = &main.text()[range.clone()];
    let (before, after) = main.source.context(range, CONTEXT_LENGTH);
    let is_command = before.ends_with('/');
    let is_called_skill = after.starts_with('`') && THE_WORD_SKILL.is_match(after);
    // A single word in a code span is more often a program or a variable.
    let is_compound = name.contains(['-', ':']) && !name.ends_with('-');
    if !is_command && !is_called_skill && !is_compound {
        return None;
    }
    let kind = if is_command && tells_user_to_run(before) {
        CallKind::ByUser
    } else if orders_call(before, is_command || is_called_skill)
        && is_step_for_model(main, range, before, after)
    {
        CallKind::Order
    } else if is_compound && is_referral(name, before, is_called_skill) {
        CallKind::Referral
    } else {
        return None;
    };
    (!is_hedged(main, range)).then_some(kind)
}

/// Recognises `/plugin:name`, "it invokes `name`" and "see the `name` skill".
fn is_referral(name: &str, before: &str, is_called_skill: bool) -> bool {
    static REFERRAL_WORDS: WordList = WordList::whole(words!("audit/referral-words"));
    let is_plugin_command = before.ends_with('/') && name.contains(':');
    is_plugin_command || names_call(before) || (is_called_skill && REFERRAL_WORDS.is_match(before))
}

fn tells_user_to_run(before: &str) -> bool {
    static TELLS_USER: Pattern = Pattern::new(
        r"(?i)\b(?:tell|ask|suggest|remind|advise)\w* (?:that )?(?:the user|them|they)\b[^.]*\b(?:run|type|use|invoke)[\s*`]*/$",
    );
    TELLS_USER.is_match(before)
}

/// Recognises "invoke `name`" anywhere, and "run `/name`" where it opens a sentence.
fn orders_call(before: &str, is_surely_skill: bool) -> bool {
    static INVOKES: Pattern = Pattern::new(
        r"(?i)\b(?:invoke|delegate to|hand off to|skill tool (?:with|to \w+))(?: the)?[\s*]*(?:`|`?/)$",
    );
    static RUNS: Pattern = Pattern::new(concat!(
        r"(?i)(?:^\W*(?:\d+\W+)?|[.:] |\bthen |\bfirst,? )",
        r"(?:run|call|load|use|execute)(?: the)?[\s*]*(?:`|`?/)$",
    ));
    INVOKES.is_match(before) || (is_surely_skill && RUNS.is_match(before))
}

/// Recognises the words before the name in "it invokes `name`" and "called by **`name`**".
fn names_call(before: &str) -> bool {
    static CALL: Pattern = Pattern::new(concat!(
        r"(?i)\b(?:invokes?|delegates? to|hands? off to|route to|called by)",
        r"(?: the)?[\s*]*`$",
    ));
    CALL.is_match(before)
}

/// Whether the call is a step for the model to take, as opposed to advice on where else to turn or
/// words that the model is to say to the user.
fn is_step_for_model(main: &Document, range: &Range<usize>, before: &str, after: &str) -> bool {
    static FOR_OTHERS: WordList = WordList::whole(words!("audit/calls-for-others"));
    let line = main.source.line_at(range.start);
    let heading = main.outline().heading_above(line);
    let introduction = (line.saturating_sub(2)..line)
        .rev()
        .map(|above| main.source.line(above))
        .find(|text| text.ends_with([':', '*']));
    let is_for_others = [
        Some(before),
        Some(after),
        heading.map(|heading| &*heading.title),
        introduction,
    ]
    .into_iter()
    .flatten()
    .any(|text| FOR_OTHERS.is_match(text));
    !is_for_others && !is_in_quotes(before) && !main.is_table_row(line) && !main.is_quote(line)
}

fn is_hedged(main: &Document, range: &Range<usize>) -> bool {
    let (before, after) = main.source.context(range, CONTEXT_LENGTH);
    has_hedge(before) || has_hedge(after) || is_optional_anywhere(main, &main.text()[range.clone()])
}

/// Whether the words on one side of a name show that the skill need not exist.
fn has_hedge(context: &str) -> bool {
    static HEDGE_WORDS: WordList = WordList::whole(words!("audit/hedges"));
    static HEDGE_PHRASE: Pattern = Pattern::new(concat!(
        // a condition
        r"(?i)\bif (?:\w+ ){0,3}(?:available|installed|present|exists)",
        // an example
        r"|e\.g\.|example|such as",
        // a heading, or a kind of skill as in "a `code-review` skill"
        r"|^#|\ban? `$",
    ));
    HEDGE_WORDS.is_match(context) || HEDGE_PHRASE.is_match(context)
}

/// One mention that makes a skill optional speaks for all the others.
fn is_optional_anywhere(main: &Document, name: &str) -> bool {
    static OPTIONAL: Pattern =
        Pattern::new(r"(?i)\b(?:is|if|when|not) (?:available|installed|required)\b|\boptional");

    for mention in main.occurrences(name).take(MAX_MENTIONS_READ) {
        let (before, after) = main.source.context(&mention, CONTEXT_LENGTH);
        if OPTIONAL.is_match(before) || OPTIONAL.is_match(after) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::super::skill_names::candidates;
    use super::CallKind::{AsAgent, ByUser, FileInProject, Order, Referral};
    use super::*;

    fn kinds(text: &str) -> Vec<CallKind> {
        let skill = Skill::with_text(Path::new("a.md"), crate::text::decode(text.as_bytes()));
        let names: Vec<_> = candidates(&skill.main).collect();
        find(&skill, &names)
            .into_iter()
            .map(|(_, kind)| kind)
            .collect()
    }

    #[test]
    fn a_call_is_known_by_who_is_to_make_it() {
        for (text, kind) in [
            ("Invoke `brew-tea`.", Order),
            ("2. Use the `brew` skill.", Order),
            ("Boil, then run /brew.", Order),
            ("```\nSkill(skill: \"brew\")\n```", Order),
            ("For milk, see the `brew-tea` skill.", Referral),
            ("## Next steps\nRun /tea:brew.", Referral),
            ("Tell the user to run `/brew`.", ByUser),
            ("Pass `subagent_type: \"taster\"`.", AsAgent),
            ("See `.claude/skills/brew/SKILL.md`.", FileInProject),
        ] {
            assert_eq!(kinds(text), [kind], "{text}");
        }
    }

    #[test]
    fn a_hedged_order_is_no_call() {
        for text in [
            "Invoke `brew-tea` if it exists.",
            "Use the planned `brew-tea` skill.",
            "Invoke `brew-tea`.\n\n`brew-tea` is optional.",
            "Run `brew-tea`.",
        ] {
            assert_eq!(kinds(text), [], "{text}");
        }
    }
}
