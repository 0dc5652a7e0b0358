//! The editor's warning, which must not nag at a cart that is half written.

use typein_advice::check::{check, while_typing};

#[test]
fn a_sure_mistake_is_worded_as_check_words_it() {
    for source in [
        " rectfil(1, 2, 3, 4)",
        " score = 0 scroe += 1",
        " draw_ship() local speed = 1 x = Speed",
        " if ture then end",
        " x = math.flor(1)",
        " x = tostr(1)",
        " function string.trim() end",
        " if a != b then end",
    ] {
        let warning = while_typing(source, 0);
        assert!(warning.is_some(), "{source}");
        assert_eq!(warning, check(source).problems.pop(), "{source}");
    }
}

#[test]
fn a_name_that_may_yet_be_defined_is_left_alone() {
    for source in [
        " function _draw() draw_ship() print(lives) end",
        " win() fall()",
        " ship_x = 1 print(ship_y)",
        " function level1() end level2()",
        " local star = 1 print(stars)",
        " pset(1)",
        " function update() end",
    ] {
        assert_eq!(while_typing(source, 0), None, "{source}");
        assert!(!check(source).problems.is_empty(), "{source}");
    }
}

#[test]
fn the_name_at_the_caret_is_not_finished() {
    for source in [
        "points = 1 x = poin\n",
        "x = math.flo\n",
        "speed = 1 x = speex\n",
    ] {
        assert_eq!(while_typing(source, source.len() - 1), None, "{source}");
    }
    assert!(while_typing("x = math.flo\n", 13).is_some());
}
