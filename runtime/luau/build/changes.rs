//! Applies one file of `changes/` to a copy of Luau.
//!
//! An edit is a line `@ FILE`, or `@ FILE COUNT` if it fits in several places, and then lines as in
//! a diff: `-` for text to find, `+` for what replaces it, and `=` for text that is found and
//! kept. Every other line is a comment. An edit that does not fit exactly so often stops the build.

use std::fs;
use std::path::Path;

use crate::Result;

pub fn apply(path: &Path, luau: &Path) -> Result<()> {
    for edit in fs::read_to_string(path)?.split("\n@ ").skip(1) {
        let heading = edit.lines().next().unwrap_or_default();
        let (file, count) = heading.split_once(' ').unwrap_or((heading, "1"));
        let side = |sign: &str| {
            let lines = edit.lines().skip(1);
            let lines =
                lines.filter_map(|line| line.strip_prefix(sign).or(line.strip_prefix("= ")));
            lines.collect::<Vec<_>>().join("\n")
        };
        let (old, new) = (side("- "), side("+ "));
        let text = fs::read_to_string(luau.join(file))?;
        let found = text.matches(&old).count();
        if found != count.parse()? {
            let path = path.display();
            return Err(format!("{path}: `{old}` is in {file} {found} times, not {count}").into());
        }
        fs::write(luau.join(file), text.replace(&old, &new))?;
    }
    Ok(())
}
