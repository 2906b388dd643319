//! Reads a model's reply into blocks of fields. Nothing in it is believed yet.

const FIELDS: [&str; 8] = [
    "severity", "file", "line", "rule", "claim", "evidence", "repair", "verdict",
];

#[derive(Debug, Default)]
pub struct Block {
    pub title: String,
    fields: Vec<(&'static str, String)>,
}

impl Block {
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields
            .iter()
            .find(|(field, _)| *field == name)
            .map(|(_, value)| value.trim())
            .filter(|value| !value.is_empty())
    }
}

/// The error says how the reply breaks the contract.
pub fn parse(reply: &str) -> Result<Vec<Block>, String> {
    let lines: Vec<_> = reply.lines().collect();
    let count_in = |line: &str| {
        line.trim()
            .trim_matches('*')
            .strip_prefix("FINDINGS:")?
            .trim_matches(['*', ' '])
            .parse::<usize>()
            .ok()
    };
    let Some((end, count)) = lines
        .iter()
        .enumerate()
        .rev()
        .find_map(|(index, line)| Some((index, count_in(line)?)))
    else {
        return Err("the reply has no closing FINDINGS line: it was cut off, or is not in the form that was asked for"
            .to_owned());
    };
    let field_in = |line: &'_ str| {
        FIELDS
            .into_iter()
            .find_map(|name| Some((name, line.strip_prefix(name)?.strip_prefix(':')?.to_owned())))
    };
    let mut blocks: Vec<Block> = Vec::new();
    for (index, line) in lines[..end].iter().enumerate() {
        // Evidence and repairs hold headings too, but only a block's own is followed by a first field.
        let next_field = || {
            lines[index + 1..end]
                .iter()
                .find(|line| !line.trim().is_empty())
                .and_then(|line| field_in(line))
        };
        let opens = |(name, _): (&str, _)| {
            blocks.last().is_none_or(|block| {
                block.field(name).is_some() || matches!(name, "severity" | "verdict")
            })
        };
        if let Some(title) = line
            .strip_prefix("### ")
            .filter(|_| next_field().is_some_and(opens))
        {
            blocks.push(Block {
                title: title.trim().to_owned(),
                fields: Vec::new(),
            });
        } else if let Some(block) = blocks.last_mut() {
            match (
                field_in(line)
                    .filter(|(name, _)| block.fields.iter().all(|(known, _)| known != name)),
                block.fields.last_mut(),
            ) {
                (Some(field), _) => block.fields.push(field),
                (None, Some((_, value))) => value.extend(["\n", line]),
                (None, None) => {}
            }
        }
    }
    if blocks.len() == count {
        Ok(blocks)
    } else {
        Err(format!(
            "the reply counts {count} findings, but holds {}",
            blocks.len()
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_headings_do_not_open_blocks() {
        let blocks = parse(
            "Sure!\r\n### a\r\nseverity: warn\r\nevidence: x\r\n### Quoted\r\nrepair: y\r\n\r\n**FINDINGS: 1**\r\n",
        )
        .unwrap();
        assert_eq!(blocks[0].field("evidence"), Some("x\n### Quoted"));
    }

    #[test]
    fn a_missing_or_wrong_count_is_refused() {
        assert!(parse("### a\nseverity: warn\n").is_err());
        assert!(parse("### a\nseverity: warn\nFINDINGS: 0").is_err());
    }
}
