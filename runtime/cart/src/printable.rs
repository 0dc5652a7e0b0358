//! Characters that would act on a terminal or a page instead of showing on it.

/// Whether `c` is a control character other than tab and newline, or one that reorders text.
fn is_hidden(c: char) -> bool {
    let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || (c.is_control() && c != '\t' && c != '\n')
}

/// `text` with each hidden character spelled out, as in `\u{1b}`, so that it is safe to show.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hidden(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A line of a cart made [`printable`], so that it can be [`restored`]: beside a hidden character,
/// the backslash of an escape that was typed is spelled out too.
pub(crate) fn spelled(line: &str) -> String {
    if line.contains(is_hidden) {
        printable(&line.replace("\\u{", "\\u{5c}u{"))
    } else {
        line.into()
    }
}

/// The reverse of [`spelled`], for a line that had a hidden character.
pub(crate) fn restored(shown: &str) -> String {
    let mut parts = shown.split("\\u{");
    let mut line = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let (digits, rest) = part.split_once('}').unwrap_or_default();
        match u32::from_str_radix(digits, 16)
            .ok()
            .and_then(char::from_u32)
        {
            Some(c) if c == '\\' || is_hidden(c) && c != '\0' && c != '\r' => {
                line.extend([c].into_iter().chain(rest.chars()))
            }
            _ => line.extend(["\\u{", part]),
        }
    }
    line
}

/// A cart's words as HTML that shows them and does nothing else. It is not for an attribute.
pub fn html_text(text: &str) -> String {
    html_escape::encode_text(&printable(text)).into_owned()
}
