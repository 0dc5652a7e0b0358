//! Settings as a file that people edit too. One bad line costs only that line, and writing keeps
//! every other line as it is, the bad one included.

use serde_json::Value;
use toml_edit::{Document, Item, Table, TableLike};
use typein_cart::Problem;

use super::notation::{Entry, Notation, Reading};

pub static TOML: Notation = Notation {
    file: "settings.toml",
    read,
    write,
};

/// Stands in for a line that is not TOML. No text that has been decoded has a noncharacter by chance.
const MASK: &str = "#\u{fdd0}";
/// Looking for the bad lines takes a parse for each line, so a file far from settings gets none.
const MOST_LINES: usize = 500;
const MOST_BYTES: usize = 64 * 1024;
const MOST_BAD_LINES: usize = 20;
/// The most lines of one list.
const LONGEST_ENTRY: usize = 16;

/// A text that parses, and the lines that were taken out of it to make it so.
struct Mended<'a> {
    document: Document<String>,
    masked: Vec<(&'a str, Problem)>,
}

fn mend(text: &str) -> Result<Mended<'_>, Problem> {
    let parse = |text: String| {
        Document::parse(text.clone()).map_err(|error| {
            let line = error.span().map_or(0, |span| line_at(&text, span.start));
            Problem::new(line, error.message())
        })
    };
    let whole = match parse(text.into()) {
        Ok(document) => {
            let masked = Vec::new();
            return Ok(Mended { document, masked });
        }
        Err(problem) => problem,
    };
    let lines: Vec<_> = text.lines().collect();
    let (mut good, mut masked, mut at) = (String::new(), Vec::new(), 0);
    while at < lines.len() {
        if lines.len() > MOST_LINES || text.len() > MOST_BYTES || masked.len() > MOST_BAD_LINES {
            return Err(whole);
        }
        let with = |count: usize| format!("{good}{}\n", lines[at..at + count].join("\n"));
        let mut counts = 1..=LONGEST_ENTRY.min(lines.len() - at);
        if let Some(count) = counts.find(|&count| parse(with(count)).is_ok()) {
            (good, at) = (with(count), at + count);
        } else {
            let cause = parse(with(1)).err().map(|problem| problem.message);
            let problem = Problem::new(at + 1, cause.unwrap_or_default());
            masked.push((lines[at], with_odd_character(problem, lines[at])));
            (good, at) = (format!("{good}{MASK}\n"), at + 1);
        }
    }
    let document = parse(good)?;
    Ok(Mended { document, masked })
}

/// The parser's own words say nothing of a character that looks like another, or like nothing.
fn with_odd_character(problem: Problem, line: &str) -> Problem {
    let code = line.split('#').next().unwrap_or_default();
    let is_odd = |character: char| !character.is_ascii_graphic() && !" \t".contains(character);
    let Some((at, odd)) = code
        .char_indices()
        .find(|&(_, character)| is_odd(character))
    else {
        return problem;
    };
    let name = typein_advice::character_name(odd).map_or(format!("`{odd}`"), String::from);
    let message = format!("{name} (U+{:04X}) cannot be used here", u32::from(odd));
    Problem::new(problem.line, message).with_columns(at..at + odd.len_utf8())
}

fn line_at(text: &str, at: usize) -> usize {
    text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1
}

fn read(text: &str) -> Result<Reading, Problem> {
    let Mended { document, masked } = mend(text)?;
    let breaks: Vec<_> = document
        .raw()
        .match_indices('\n')
        .map(|(at, _)| at)
        .collect();
    let mut reading = Reading {
        problems: masked.into_iter().map(|(_, problem)| problem).collect(),
        ..Reading::default()
    };
    let mut tables: Vec<(_, &dyn TableLike)> = vec![(Vec::new(), document.as_table())];
    while let Some((above, table)) = tables.pop() {
        for (name, item) in table.iter() {
            let path = [&above[..], &[name.to_owned()]].concat();
            if let Some(table) = item.as_table_like() {
                tables.push((path, table));
                continue;
            }
            let start = item.span().map_or(0, |span| span.start);
            let line = breaks.partition_point(|&at| at < start) + 1;
            reading.lines.insert(path.clone(), line);
            (reading.entries).insert(path, item.as_value().map_or(Value::Null, from_toml));
        }
    }
    Ok(reading)
}

fn write(text: &str, entries: &[Entry]) -> Result<String, Problem> {
    let Mended { document, masked } = mend(text)?;
    let mut document = document.into_mut();
    for (path, value) in entries {
        put(document.as_table_mut(), path, to_toml(value)).ok_or_else(|| {
            Problem::new(0, format!("there is no place for `{}`", path.join(".")))
        })?;
    }
    let mut written = document.to_string().replace("\r\n", "\n");
    for (line, _) in masked {
        written = written.replacen(MASK, line, 1);
    }
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(written.replace('\n', ending))
}

fn put(table: &mut dyn TableLike, path: &[String], mut value: toml_edit::Value) -> Option<()> {
    let (name, below) = path.split_first()?;
    if !below.is_empty() {
        let mut fresh = Table::new();
        fresh.set_implicit(true);
        let inner = table.entry(name).or_insert(Item::Table(fresh));
        return put(inner.as_table_like_mut()?, below, value);
    }
    match table.get_mut(name).and_then(Item::as_value_mut) {
        Some(old) => {
            // The spaces and the comment around it.
            value.decor_mut().clone_from(old.decor());
            *old = value;
        }
        None => _ = table.insert(name, Item::Value(value)),
    }
    Some(())
}

/// What no setting can be is null.
fn from_toml(value: &toml_edit::Value) -> Value {
    match value {
        toml_edit::Value::String(text) => text.value().as_str().into(),
        toml_edit::Value::Integer(number) => (*number.value()).into(),
        toml_edit::Value::Boolean(flag) => (*flag.value()).into(),
        toml_edit::Value::Array(list) => list.iter().map(from_toml).collect(),
        _ => Value::Null,
    }
}

fn to_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number.as_i64().unwrap_or_default().into(),
        Value::Array(list) => list.iter().map(to_toml).collect(),
        other => other.as_str().unwrap_or_default().into(),
    }
}
