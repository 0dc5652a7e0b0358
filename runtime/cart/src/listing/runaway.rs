//! Long brackets that a slip has left open.
//!
//! Lua lets them run on to the next `]]`, which would spoil the code of every line on the way. So
//! they are cut short where they were most likely meant to end, and the slip shows on one line.

use super::essence::{Content, Context};
use crate::block;
use crate::lexer::find_closer;

/// If the brackets whose inside starts `text` have run away, how many further lines they keep.
pub(super) fn lines_kept(text: &str, level: usize, content: Content) -> Option<usize> {
    match content {
        Content::String | Content::Comment => string_or_comment(text, level),
        Content::Data(_) | Content::KeyedMap => data(text, level),
    }
}

/// Whether the last `line` of a runaway, which leaves it in `context`, must be marked so that its
/// code shows the slip: a comment has no essence, and `] ]` in a block has that of `]]`.
pub(super) fn needs_mark(line: &str, context: Context) -> bool {
    matches!(context, Context::Long { content, .. } if content == Content::Comment || line.contains(']'))
}

fn string_or_comment(text: &str, level: usize) -> Option<usize> {
    let Some(closer) = find_closer(text.as_bytes(), level) else {
        return Some(stray_bracket(text).map_or(0, |at| line_of(text, at)));
    };
    let inside = &text[..closer];
    let stray = stray_bracket(inside).filter(|_| level == 0)?;
    let (_, later_lines) = inside[stray..].split_once('\n')?;
    opens_twice(later_lines).then(|| line_of(text, stray))
}

fn data(text: &str, level: usize) -> Option<usize> {
    let (length, closed) = block::extent(text, level);
    let inside = &text[..length];
    let borrowed = inside.contains("--[[") || inside.rsplit('\n').next().is_some_and(opens_twice);
    if closed && !borrowed {
        return None;
    }
    let is_code = |line: &str| line.trim().is_empty() || line.contains('(') || line.contains(" = ");
    let code = inside.split('\n').skip(1).position(is_code);
    let stray = stray_bracket(inside).map(|at| line_of(text, at));
    let end = (!closed).then(|| line_of(text, length));
    [stray, code, end].into_iter().flatten().min()
}

/// Where the first `]` is that no `[` goes with: what is left of the closing brackets.
fn stray_bracket(text: &str) -> Option<usize> {
    let mut open = 0;
    memchr::memchr2_iter(b'[', b']', text.as_bytes()).find(|&at| {
        open += if text.as_bytes()[at] == b'[' { 1 } else { -1 };
        open < 0
    })
}

/// Whether a `]]` after `text` belongs to brackets in it, as in `a[b[1]]` or a later block.
fn opens_twice(text: &str) -> bool {
    text.matches('[').count() >= text.matches(']').count() + 2
}

fn line_of(text: &str, at: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..at]).count()
}
