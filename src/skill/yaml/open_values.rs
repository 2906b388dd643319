//! Values in quotes or brackets that go on over several lines. YAML libraries differ on how those
//! lines must be indented.

/// The offset of the first line that goes on with a top-level value without being indented.
pub fn unindented_continuation(text: &str) -> Option<usize> {
    let mut awaited = None;
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        let is_indented = line.starts_with([' ', '\t', '\n']);
        match awaited {
            Some(closer) if !is_indented && !line.starts_with(closer) => return Some(offset),
            Some(closer) if line.contains(closer) => awaited = None,
            None if !is_indented && !line.starts_with('#') => awaited = awaited_closer(line),
            _ => {}
        }
        offset += line.len();
    }
    None
}

/// Indents the lines that go on with a value in quotes or brackets. The standard wants them
/// indented, and the older libraries do not mind.
pub fn indent_open_values(text: &str) -> String {
    let mut indented = String::new();
    let mut open: Option<(char, usize)> = None;
    for line in text.split_inclusive('\n') {
        if let Some((closer, indent)) = open {
            indented += &" ".repeat(indent + 1);
            if line.trim_end().ends_with(closer) {
                open = None;
            }
        } else if let Some(closer) = awaited_closer(line) {
            open = Some((closer, line.len() - line.trim_start().len()));
        }
        indented += line;
    }
    indented
}

/// The quote or bracket that the value on this line opens, and does not close.
fn awaited_closer(line: &str) -> Option<char> {
    let (_, value) = line.split_once(": ")?;
    let mut characters = value.trim().chars();
    let closer = match characters.next()? {
        '[' => ']',
        '{' => '}',
        quote @ ('"' | '\'') => quote,
        _ => return None,
    };
    (!characters.as_str().contains(closer)).then_some(closer)
}
