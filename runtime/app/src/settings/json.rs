//! Settings as a browser keeps them.

use serde_json::{Map, Value};
use typein_cart::Problem;

use super::notation::{Entry, Notation, Reading};

pub static JSON: Notation = Notation {
    file: "settings.json",
    read,
    write,
};

fn parse(text: &str) -> Result<Map<String, Value>, Problem> {
    serde_json::from_str(if text.is_empty() { "{}" } else { text })
        .map_err(|error| Problem::new(0, error.to_string()))
}

fn read(text: &str) -> Result<Reading, Problem> {
    let mut reading = Reading::default();
    let mut tables = vec![(Vec::new(), parse(text)?)];
    while let Some((above, table)) = tables.pop() {
        for (name, value) in table {
            let path = [&above[..], &[name]].concat();
            match value {
                Value::Object(table) => tables.push((path, table)),
                value => _ = reading.entries.insert(path, value),
            }
        }
    }
    Ok(reading)
}

fn write(text: &str, entries: &[Entry]) -> Result<String, Problem> {
    let mut whole = Value::Object(parse(text)?);
    for (path, value) in entries {
        let place = path.iter().fold(&mut whole, |table, name| {
            if !table.is_object() {
                *table = Value::Null;
            }
            &mut table[name]
        });
        place.clone_from(value);
    }
    Ok(whole.to_string())
}
