//! Parses a model's reply into blocks of fields. Nothing in it is believed yet.
//!
//! The prompts ask for this form, in which a field may run over several lines:
//!
//! ```text
//! ### a title
//! severity: warn
//! evidence: a quotation
//!
//! FINDINGS: 1
//! ```

use strum::EnumString;

/// How a reply departs from the form that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplyFormatError {
    #[error(
        "the reply has no closing FINDINGS line: it was cut off, or is not in the form that was \
         asked for"
    )]
    NoClosingLine,
    #[error("the reply counts {stated} findings, but holds {found}")]
    WrongCount { stated: usize, found: usize },
}

/// The name of a field in a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum ReplyField {
    Severity,
    File,
    Line,
    Rule,
    Claim,
    Evidence,
    Repair,
    Verdict,
}

/// One finding or judgement, as the model wrote it.
#[derive(Debug)]
pub struct ReplyBlock {
    pub title: String,
    fields: Vec<(ReplyField, String)>,
}

impl ReplyBlock {
    /// The value of a field without the blanks around it. An empty field counts as missing.
    pub fn get(&self, wanted: ReplyField) -> Option<&str> {
        let (_, value) = self.fields.iter().find(|(field, _)| *field == wanted)?;
        let value = value.trim();
        (!value.is_empty()).then_some(value)
    }

    /// Starts a field with `line`, or continues the last one. A field never starts twice, so that a
    /// quotation may hold a line such as `file: x`.
    fn push_line(&mut self, line: &str) {
        if let Some((field, value)) = split_field(line)
            && !self.has_started(field)
        {
            self.fields.push((field, value.to_owned()));
        } else if let Some((_, value)) = self.fields.last_mut() {
            value.push('\n');
            value.push_str(line);
        }
    }

    fn has_started(&self, wanted: ReplyField) -> bool {
        self.fields.iter().any(|(field, _)| *field == wanted)
    }
}

/// Parses a reply. Whatever stands before the first block or after the closing line is ignored.
pub fn parse_reply(reply: &str) -> Result<Vec<ReplyBlock>, ReplyFormatError> {
    let lines: Vec<_> = reply.lines().collect();
    for (index, line) in lines.iter().enumerate().rev() {
        let Some(stated) = stated_count(line) else {
            continue;
        };
        let blocks = parse_blocks(&lines[..index]);
        let found = blocks.len();
        if found != stated {
            return Err(ReplyFormatError::WrongCount { stated, found });
        }
        return Ok(blocks);
    }
    Err(ReplyFormatError::NoClosingLine)
}

/// The number in a closing line such as `FINDINGS: 2`, which models like to set in bold.
fn stated_count(line: &str) -> Option<usize> {
    let number = line.trim().trim_matches('*').strip_prefix("FINDINGS:")?;
    number.trim_matches(['*', ' ']).parse().ok()
}

fn parse_blocks(lines: &[&str]) -> Vec<ReplyBlock> {
    let mut blocks: Vec<ReplyBlock> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if let Some(title) = line.strip_prefix("### ")
            && heading_opens_block(&lines[index + 1..], blocks.last())
        {
            blocks.push(ReplyBlock {
                title: title.trim().to_owned(),
                fields: Vec::new(),
            });
        } else if let Some(block) = blocks.last_mut() {
            block.push_line(line);
        }
    }
    blocks
}

/// Tells a block's own heading from one that is quoted in the `current` block's evidence or repair.
/// The former is followed by a field that cannot belong to the current block.
fn heading_opens_block(following: &[&str], current: Option<&ReplyBlock>) -> bool {
    let Some(next_line) = following.iter().find(|line| !line.trim().is_empty()) else {
        return false;
    };
    let Some((field, _)) = split_field(next_line) else {
        return false;
    };
    let comes_first = matches!(field, ReplyField::Severity | ReplyField::Verdict);
    comes_first || current.is_none_or(|block| block.get(field).is_some())
}

fn split_field(line: &str) -> Option<(ReplyField, &str)> {
    let (name, value) = line.split_once(':')?;
    Some((name.parse().ok()?, value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_heading_does_not_open_a_block() {
        let reply = "Sure!\r\n### a\r\nseverity: warn\r\nevidence: x\r\n### Quoted\r\n\
                     repair: y\r\n\r\n**FINDINGS: 1**\r\n";
        let blocks = parse_reply(reply).unwrap();
        assert_eq!(blocks[0].get(ReplyField::Evidence), Some("x\n### Quoted"));
    }

    #[test]
    fn a_reply_without_a_count_is_refused() {
        let error = parse_reply("### a\nseverity: warn\n").unwrap_err();
        assert_eq!(error, ReplyFormatError::NoClosingLine);
    }

    #[test]
    fn a_reply_with_a_wrong_count_is_refused() {
        let error = parse_reply("### a\nseverity: warn\nFINDINGS: 0").unwrap_err();
        let expected = ReplyFormatError::WrongCount {
            stated: 0,
            found: 1,
        };
        assert_eq!(error, expected);
    }
}
