//! From a file's bytes to a cart's text.

use crate::Problem;

/// The largest cart.
pub const MAX_BYTES: usize = 2 * 1024 * 1024;

/// Reads a cart's file: UTF-8, or UTF-16 with a byte-order mark.
///
/// CRLF is kept, so that saving changes no other byte. A lone CR becomes LF, because Lua would not
/// count it as a line.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    within_limit(bytes.len())?;
    let text = unicode(bytes)?;
    within_limit(text.len())?;
    Ok(text)
}

/// The bytes to save over `original`: UTF-8, with a byte-order mark if that had one and the limit
/// leaves room for it. So any text within the limit can be read again.
pub fn encode(text: &str, original: &[u8]) -> Vec<u8> {
    const MARK: &str = "\u{feff}";
    let is_marked = encoding_rs::Encoding::for_bom(original).is_some()
        && within_limit(MARK.len() + text.len()).is_ok();
    [if is_marked { MARK } else { "" }, text].concat().into()
}

pub(crate) fn within_limit(length: usize) -> Result<(), Problem> {
    if length > MAX_BYTES {
        return Err(Problem::new(
            0,
            "this is larger than 2 MiB, the limit for a cart",
        ));
    }
    Ok(())
}

/// Reads any text file as [`decode`] does, whatever its size.
pub fn unicode(bytes: &[u8]) -> Result<String, Problem> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = without_lone_returns(&text);
    let at_fault = |c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER);
    match text.find(at_fault) {
        None => Ok(text),
        Some(at) => Err(Problem::new(
            1 + text[..at].matches('\n').count(),
            "this line is not UTF-8 text",
        )
        .with_hint("in your editor, save the file again with the encoding UTF-8")),
    }
}

fn without_lone_returns(text: &str) -> String {
    let mut parts = text.split('\r');
    let mut result = String::with_capacity(text.len());
    result.extend(parts.next());
    for part in parts {
        result.push(if part.starts_with('\n') { '\r' } else { '\n' });
        result.push_str(part);
    }
    result
}
