//! Gathers the facts of one skill or plugin, and keeps each only once.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::power::{Breadth, Need, NeedKind, Place, Power, PowerKind, Powers, Presence, Remark};
use crate::text::{self, Pattern, WordList, words};

/// How much of a subject is kept.
const MAX_SUBJECT_CHARS: usize = 4000;

/// Where the code that is being read stands, which decides how much can be concluded from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CodeOrigin {
    /// It runs as it is written: a script, a hook or a load-time command.
    Executed,
    /// SKILL.md shows it to the model, which fills in the variables.
    Instructed,
    /// It stands within a sentence of SKILL.md, or in one of a plugin's commands.
    Mentioned,
    /// A further page shows it: for some tasks only, or as an example of what others do.
    Referenced,
}

/// The facts that have been found so far, and the place that is being read.
pub struct PowerCollector {
    folder: PathBuf,
    /// The file that is being read.
    file: Arc<Path>,
    pub origin: CodeOrigin,
    powers: Vec<Power>,
    /// Where each power is in `powers`, by its kind, its subject and whether it deletes.
    positions: FxHashMap<(PowerKind, String, bool), usize>,
    needs: Vec<Need>,
    /// The functions, variables, programs and servers that the skill itself supplies.
    own_names: FxHashSet<String>,
    /// Code often asks whether a variable is set, and only then insists on it.
    optional_variables: FxHashSet<String>,
}

impl PowerCollector {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            file: folder.into(),
            origin: CodeOrigin::Executed,
            powers: Vec::new(),
            positions: FxHashMap::default(),
            needs: Vec::new(),
            own_names: FxHashSet::default(),
            optional_variables: FxHashSet::default(),
        }
    }

    /// The facts that follow are in the file with this path from the folder.
    pub fn start_file(&mut self, name: &str, origin: CodeOrigin) {
        self.file = self.folder.join(name).into();
        self.origin = origin;
    }

    /// Adds a power. Of two with one subject the broader is kept, or else the first.
    pub fn add(&mut self, kind: PowerKind, subject: &str, breadth: Breadth, line: Option<usize>) {
        self.add_with_remark(kind, subject, None, breadth, line);
    }

    /// Like [`Self::add`], for a power that may have a remark.
    pub fn add_with_remark(
        &mut self,
        kind: PowerKind,
        subject: &str,
        remark: Option<Remark>,
        breadth: Breadth,
        line: Option<usize>,
    ) {
        let subject = text::one_line(&text::masked_start(subject, MAX_SUBJECT_CHARS));
        let breadth = match self.origin {
            CodeOrigin::Referenced => Breadth::Narrow,
            _ => breadth,
        };
        let power = Power {
            kind,
            subject,
            remark,
            breadth,
            place: self.place(line),
        };
        let key = (kind, power.subject.clone(), power.deletes());
        match self.positions.get(&key) {
            Some(&known) if breadth < self.powers[known].breadth => self.powers[known] = power,
            Some(_) => {}
            None => {
                self.positions.insert(key, self.powers.len());
                self.powers.push(power);
            }
        }
    }

    /// Adds a need, unless the code is only mentioned or shown on a further page.
    pub fn need(&mut self, kind: NeedKind, name: &str, line: usize) {
        if matches!(self.origin, CodeOrigin::Executed | CodeOrigin::Instructed) {
            self.needs.push(Need {
                kind,
                name: text::mask(name).into_owned(),
                place: self.place(Some(line)),
                presence: Presence::NotChecked,
            });
        }
    }

    /// Adds a program that is called by its bare name, unless every machine has it.
    pub fn need_program(&mut self, name: &str, line: usize) {
        // A name with `_` is nearly always that of a function from another file.
        static PROGRAM_NAME: Pattern = Pattern::new(r"^[a-z][a-z0-9-]*[a-z0-9+](?:\.\d+)?$");
        static EVERYWHERE: WordList = WordList::whole(words!("powers/standard-programs"));
        if PROGRAM_NAME.is_match(name) && !EVERYWHERE.contains(name) {
            self.need(NeedKind::Program, name, line);
        }
    }

    /// Adds an environment variable that is read. It is a need if the code cannot do without it.
    pub fn read_variable(&mut self, name: &str, is_required: bool, line: usize) {
        static SUPPLIED: WordList = WordList::whole(words!("powers/standard-variables"));
        static SUPPLIED_FAMILY: Pattern = Pattern::new(r"^(?:CLAUDE|BASH|XDG|LC)_|PLUGIN_ROOT$");
        let (kind, breadth) = if is_named_like_secret(name) {
            (PowerKind::Credentials, Breadth::Usual)
        } else if self.origin == CodeOrigin::Executed
            && !SUPPLIED.contains(name)
            && !SUPPLIED_FAMILY.is_match(name)
        {
            (PowerKind::Variables, Breadth::Narrow)
        } else {
            return;
        };
        self.add(kind, &format!("${name}"), breadth, Some(line));
        if is_required {
            self.need(NeedKind::Variable, name, line);
        } else if kind == PowerKind::Variables {
            self.optional_variables.insert(name.to_owned());
        }
    }

    /// Notes that the skill itself supplies something of this name, so that it is no need.
    pub fn define(&mut self, name: &str) {
        self.own_names.insert(name.to_owned());
    }

    /// The sorted facts, without the needs that the skill meets itself or can do without.
    pub fn finish(mut self) -> Powers {
        self.needs.retain(|need| {
            !self.own_names.contains(&need.name) && !self.optional_variables.contains(&need.name)
        });
        self.powers.retain(|power| {
            power.kind != PowerKind::Variables
                || !self
                    .own_names
                    .contains(power.subject.trim_start_matches('$'))
        });
        let mut powers = Powers {
            powers: self.powers,
            needs: self.needs,
        };
        powers.sort();
        powers
    }

    fn place(&self, line: Option<usize>) -> Place {
        Place {
            file: Arc::clone(&self.file),
            line,
        }
    }
}

/// Whether a variable of this name is likely to hold a secret.
pub fn is_named_like_secret(name: &str) -> bool {
    static SECRET: Pattern = Pattern::new(
        r"(?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|APIKEY|CREDENTIALS?|COOKIES?)$|_(?:KEY|PAT|PASS|KEY_ID|SECRET_\w+|WEBHOOK_URL)$|^PGPASSWORD$",
    );
    SECRET.is_match(name)
}
