//! `typein list`, `proof` and `import`, as a reader uses them.

use std::fs;

use crate::support::{Scratch, files_in};

const CART: &str = "function _draw()\n  cls(1)\n  rectfill(10, 10, 50, 30, 8) -- box\n\nend\n";

/// A folder with the cart as `a.cart`, and its listing.
fn listed() -> (Scratch, String) {
    let folder = Scratch::new();
    folder.write("a.cart", CART);
    let listing = folder.typein("list a.cart").out;
    (folder, listing)
}

fn code_of(listing: &str, line: usize) -> &str {
    listing
        .lines()
        .nth(line - 1)
        .and_then(|line| line.split(' ').nth(1))
        .expect("a line with a code")
}

#[test]
fn a_line_is_its_number_its_code_and_its_text() {
    let (_, listing) = listed();
    let lines: Vec<_> = listing.lines().collect();
    assert_eq!(
        [lines[0], lines[1], lines[3]],
        ["1 XXH function _draw()", "2 NC7   cls(1)", "4 --- "]
    );
    assert!(
        lines[5].starts_with("Listing code: ") && lines.len() == 6,
        "{listing}"
    );
}

#[test]
fn every_bundled_cart_comes_back_from_its_listing() {
    let folder = Scratch::new();
    for path in files_in("carts", "cart") {
        let cart = fs::read_to_string(&path).unwrap();
        folder.write("a.cart", &cart);
        assert_eq!(folder.typein("list a.cart -o a.txt --force").status, 0);
        let ended = folder.typein("import a.txt -o b.cart --force");
        assert_eq!((ended.status, ended.err.as_str()), (0, ""), "{path:?}");
        assert!(folder.read("b.cart") == cart, "{path:?}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Scratch::new();
    folder.write("a.cart", "print('\x1b]0;x\x07\u{9b}')");
    let listing = folder.typein("list a.cart").out;
    folder.write("b.cart", "prnt('\x1b]0;x\x07\u{9b}')");
    folder.write("a.txt", "1 ACD \x1b[2J\n2 ACD b");
    let repaired = folder
        .typein(&format!("proof b.cart 1 {}", code_of(&listing, 1)))
        .out;
    for shown in [
        listing,
        repaired,
        folder.typein("import a.txt -o c.cart").err,
    ] {
        assert!(
            !shown.is_empty() && !shown.contains(['\x1b', '\x07', '\u{9b}']),
            "{shown:?}"
        );
    }
}

#[test]
fn proof_repairs_a_line_of_a_cart_that_does_not_parse() {
    let (folder, listing) = listed();
    let typed = CART
        .replace("rectfill", "rectfi1l")
        .replace("cls(1)", "cls(1");
    folder.write("b.cart", &typed);
    for line in [2, 3] {
        let ended = folder.typein(&format!(
            "proof b.cart {line} {}",
            code_of(&listing, line).to_lowercase()
        ));
        assert_eq!(
            (ended.status, ended.out.lines().next()),
            (0, CART.lines().nth(line - 1))
        );
    }
    assert_eq!(folder.read("b.cart"), typed);
}

#[test]
fn proof_says_why_when_it_has_no_repair() {
    let (folder, _) = listed();
    for (arguments, status, words) in [
        ("2 NC7", 0, "a.cart:2: this line is right"),
        ("4 ---", 0, "a.cart:4: this line is right"),
        ("5 NC7", 1, "line 2 has the code NC7"),
        ("4 ACD", 1, "a.cart:4: no single slip"),
        ("6 NC7", 1, "the last is 5"),
        ("0 NC7", 2, "LINE"),
        ("2 N17", 2, "three characters from"),
    ] {
        let ended = folder.typein(&format!("proof a.cart {arguments}"));
        assert!(
            ended.status == status && ended.err.contains(words),
            "{arguments}: {ended:?}"
        );
    }
}

#[test]
fn import_names_every_wrong_line_and_still_writes_the_cart() {
    let (folder, listing) = listed();
    let slips = |text: &str| text.replace("cls(1)", "cls(l)").replace("50", "5O");
    folder.write("a.txt", slips(&listing));
    let ended = folder.typein("import a.txt -o b.cart");
    let named: Vec<_> = ended
        .err
        .lines()
        .filter_map(|line| line.strip_prefix("b.cart:")?.get(..2))
        .collect();
    assert_eq!((ended.status, named), (1, vec!["2:", "3:"]));
    assert!(ended.err.contains("did you mean `cls(1)`?"), "{ended:?}");
    assert_eq!(folder.read("b.cart"), slips(CART));
}

#[test]
fn import_keeps_a_line_that_lost_its_code_and_says_so() {
    let (folder, listing) = listed();
    let pasted = listing.replace(&format!("2 {}", code_of(&listing, 2)), "2");
    folder.write("a.txt", &pasted);
    let ended = folder.typein("import a.txt -o b.cart");
    assert_eq!((ended.status, &*folder.read("b.cart")), (0, CART));
    assert!(ended.err.contains("b.cart:2: this line is unchecked"));

    folder.write("a.txt", pasted.replace("cls(1)", "cls(l)"));
    let ended = folder.typein("import a.txt -o c.cart");
    assert!(ended.status == 1 && ended.err.contains("c.cart:2: this line is unchecked"));
    assert_eq!(folder.read("c.cart"), CART.replace("cls(1)", "cls(l)"));
}

#[test]
fn nothing_is_replaced_without_consent_and_the_input_never() {
    let (folder, listing) = listed();
    folder.write("a.txt", &listing);
    for arguments in [
        "list a.cart -o a.txt",
        "list a.cart --html -o a.cart --force",
        "import a.txt -o a.cart",
        "import a.txt -o ./a.txt --force",
        "import a.cart -o a.txt --force",
    ] {
        assert_eq!(folder.typein(arguments).status, 1, "{arguments}");
        assert_eq!(
            (folder.read("a.cart").as_str(), folder.read("a.txt")),
            (CART, listing.clone())
        );
    }
}

#[test]
fn the_spread_has_a_screenshot_if_the_cart_runs() {
    let (folder, _) = listed();
    let ended = folder.typein("list a.cart --html -o a.html");
    assert_eq!(
        (ended.status, ended.out.as_str(), ended.err.as_str()),
        (0, "", "")
    );
    assert!(
        folder
            .read("a.html")
            .contains("<img alt=\"The game\" src=\"data:image/png;base64,iVBOR")
    );

    folder.write("b.cart", "log('noise') cls(");
    let ended = folder.typein("list b.cart --html");
    assert!(
        ended.status == 0 && ended.err.contains("b.cart:1:"),
        "{ended:?}"
    );
    assert!(ended.out.contains("<h1>b</h1>") && !ended.out.contains("<img"));
}
