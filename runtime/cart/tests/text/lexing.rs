use proptest::prelude::*;
use typein_cart::lexer::{TokenKind::*, tokens};

fn texts(code: &str) -> Vec<&str> {
    tokens(code).map(|token| token.text(code)).collect()
}

#[test]
fn each_kind_of_token_is_told() {
    let kinds: Vec<_> = tokens("if x 1e-5 'a' [[b]] `c` --[[d]] ..= “ -- e")
        .map(|token| token.kind)
        .collect();
    assert_eq!(
        kinds,
        [
            Keyword,
            Name,
            Number,
            String,
            LongString,
            Interpolation,
            LongComment,
            Symbol,
            Stray,
            Comment
        ]
    );
}

#[test]
fn strings_end_where_luau_ends_them() {
    assert_eq!(texts(r#""a\"b" '\\' x"#), [r#""a\"b""#, r"'\\'", "x"]);
    assert_eq!(
        texts("'a\\\r\nb' 'c\\z \n d'"),
        ["'a\\\r\nb'", "'c\\z \n d'"]
    );
    assert_eq!(texts("[==[ ]] ]=] ]==]x"), ["[==[ ]] ]=] ]==]", "x"]);
    assert_eq!(texts(r"`\u{41}\{`"), [r"`\u{41}\{`"]);
}

#[test]
fn interpolations_nest() {
    assert_eq!(
        texts("`a{ {`b{c}`} }d`"),
        ["`a{", "{", "`b{", "c", "}`", "}", "}d`"]
    );
}

#[test]
fn an_unclosed_quote_ends_with_its_line() {
    let found: Vec<_> = tokens("'a\nb")
        .map(|token| (token.range, token.closed))
        .collect();
    assert_eq!(found, [(0..2, false), (3..4, true)]);
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn tokens_cover_all_but_white_space(code in r#"[-\[\]=`{}"'\\zue1.a é“\n\r]{0,40}"#) {
        let mut done = 0;
        for token in tokens(&code) {
            prop_assert!(code[done..token.range.start].trim_ascii().is_empty());
            prop_assert!(!code[token.range.clone()].is_empty());
            done = token.range.end;
        }
        prop_assert!(code[done..].trim_ascii().is_empty());
    }
}
