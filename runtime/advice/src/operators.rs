//! The precedence of Luau's operators.

/// How tightly an operator binds; 0 if it is none. A `-` counts as a subtraction.
pub fn binding_of(operator: &str) -> u8 {
    match operator {
        "+=" | "-=" | "*=" | "/=" | "//=" | "%=" | "^=" | "..=" => 1,
        "or" | "and" => 2,
        "<" | ">" | "<=" | ">=" | "==" | "~=" => 3,
        ".." => 4,
        "+" | "-" => 5,
        "*" | "/" | "//" | "%" => 6,
        "#" | "not" => 7,
        "^" => 8,
        _ => 0,
    }
}
