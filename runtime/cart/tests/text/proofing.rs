use typein_cart::listing::{Knowledge, LONGEST_PROOF, Listing};

use crate::{SAMPLE, line_with, slip};

/// As for a cart with other mistakes in it: nothing compiles.
const KNOWLEDGE: Knowledge = Knowledge {
    names: &["cls", "spr", "sfx", "print", "map"],
    compiles: &|_| false,
};

#[test]
fn each_kind_of_slip_is_repaired() {
    for (from, to) in [
        ("dy + 0.1", "dy + O.1"),
        ("x > 152", "x > 125"),
        ("then dx", "thn dx"),
        ("spr(1", "sppr(1"),
        ("cls(1)", "cks(1)"),
        ("local bounces", "localbounces"),
        ("\"Score:  \"", "\"Score:  "),
        ("\"Score:  \"", "“Score:  ”"),
        ("0, 0, 0, 0, 20", "O, O, O, O, 2O"),
        ("0.1 -- gravity", "0.1 - gravity"),
        ("bounces[1] =", "bounces[[1] ="),
        ("comes back. ]]", "comes back. ]"),
        ("\"Score:  \"", "\"Score:··\""),
        ("Café", "Cafe"),
        ("#sprite 1", "#sprite l"),
        (".aaaa99.", ".aaa99."),
        ("#.oO", "#.Oo"),
        ("l16 c<g", "116 c<g"),
        ("lines]]", "lines]"),
        ("--[[#cart", "]--[[#cart"),
    ] {
        let (number, right) = (line_with(SAMPLE, from), Listing::new(SAMPLE));
        let typed = slip(SAMPLE, from, to);
        let repairs = Listing::new(&typed).proof(number, right.code(number).unwrap(), KNOWLEDGE);
        assert_eq!(
            repairs.first().map(String::as_str),
            right.line(number),
            "{to}: {repairs:?}"
        );
    }
}

#[test]
fn a_repair_leaves_no_stray_space_around_the_line() {
    let code = Listing::new("end").code(1).unwrap();
    for typed in ["do\nen d", "do\ne nd"] {
        assert_eq!(Listing::new(typed).proof(2, code, KNOWLEDGE)[0], "end");
    }
}

#[test]
fn of_the_repairs_that_fit_one_that_compiles_comes_first() {
    let right = format!("t = {{ {}}}", "12, 345, ".repeat(30));
    let code = Listing::new(&right).code(1).unwrap();
    let typed = slip(&right, "345", "346");
    let listing = Listing::new(&typed);
    let repairs = listing.proof(1, code, KNOWLEDGE);
    assert!(
        repairs.len() > 1
            && repairs
                .iter()
                .all(|repair| Listing::new(repair).code(1) == Some(code))
    );
    let only_second = Knowledge {
        compiles: &|cart| cart == repairs[1],
        ..KNOWLEDGE
    };
    assert_eq!(listing.proof(1, code, only_second)[0], repairs[1]);
}

#[test]
fn a_right_line_is_left_alone_and_a_hopeless_one_has_no_repair() {
    let code = Listing::new("cls(1)").code(1).unwrap();
    assert_eq!(
        Listing::new(" cls( 1 )").proof(1, code, KNOWLEDGE),
        [" cls( 1 )"]
    );
    assert!(Listing::new("x").proof(1, code, KNOWLEDGE).is_empty());
    assert!(Listing::new("x").proof(2, code, KNOWLEDGE).is_empty());
    assert!(
        Listing::new(&"x".repeat(LONGEST_PROOF + 1))
            .proof(1, code, KNOWLEDGE)
            .is_empty()
    );
}

#[test]
fn a_code_is_found_on_the_line_that_it_moved_to() {
    let code = Listing::new("cls(1)").code(1).unwrap();
    assert_eq!(Listing::new("a()\nb()\ncls(1)").find_near(2, code), Some(3));
    assert_eq!(Listing::new("a()").find_near(2, code), None);
}
