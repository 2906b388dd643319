//! Puts the text of a program's constants in the places where it uses them.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::text::Pattern;

/// A longer line is generated code, and is left as it is so that it cannot multiply.
const MAX_LINE_BYTES: usize = 500;

/// The constants that the lines so far have set to a plain string.
#[derive(Default)]
pub struct Constants<'a> {
    values: FxHashMap<&'a str, &'a str>,
}

impl<'a> Constants<'a> {
    /// Takes the next line, and returns it with the known constants written out where they are a
    /// whole argument or are put into a string.
    pub fn expand(&mut self, line: &'a str) -> Cow<'a, str> {
        static USE: Pattern = Pattern::new(r"\$?\{[A-Z][A-Z0-9_]+\}|[(\[][A-Z][A-Z0-9_]+[,)\]]");
        if line.len() > MAX_LINE_BYTES {
            return Cow::Borrowed(line);
        }
        self.learn(line);
        let mut expanded = String::new();
        let mut copied = 0;
        for range in USE.find_all(line) {
            let written = &line[range.clone()];
            let name = written.trim_matches(|c: char| !c.is_alphanumeric() && c != '_');
            let Some(value) = self.values.get(name) else {
                continue;
            };
            expanded += &line[copied..range.start];
            if written.ends_with('}') {
                expanded += value;
            } else {
                expanded += &written.replace(name, &format!("\"{value}\""));
            }
            copied = range.end;
        }
        if copied == 0 {
            return Cow::Borrowed(line);
        }
        Cow::Owned(expanded + &line[copied..])
    }

    fn learn(&mut self, line: &'a str) {
        static DEFINITION: Pattern = Pattern::new(
            r#"^(?:export +)?(?:const +)?([A-Z][A-Z0-9_]+) *= *["'][^"'\s]+["'];?\s*(?:$|#|//)"#,
        );
        if let Some(name) = DEFINITION.groups(line).next()
            && let Some(value) = line.split(['"', '\'']).nth(1)
        {
            self.values.insert(&line[name], value);
        }
    }
}
