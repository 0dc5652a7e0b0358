use typein_cart::listing::{Listing, Pasted};

use crate::{SAMPLE, line_with, slip};

fn listing() -> String {
    Listing::new(SAMPLE).to_string()
}

fn read(pasted: &str) -> Pasted {
    Pasted::read(pasted.as_bytes()).expect("a listing")
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    listing().lines().map(|line| change(line) + "\n").collect()
}

fn without(part: &str) -> String {
    listing()
        .split_inclusive('\n')
        .filter(|line| !line.contains(part))
        .collect()
}

#[test]
fn a_listing_comes_back_whole_through_the_mess_of_pasting() {
    let lower_codes = |line: &str| {
        let (start, rest) = line.split_at(line.find(' ').unwrap() + 4);
        start.to_lowercase() + rest
    };
    let (first, second) = listing()
        .split_once("\n40 ")
        .map(|(a, b)| (a.to_owned(), b.to_owned()))
        .unwrap();
    for pasted in [
        listing(),
        format!("\u{feff}{}", listing().replace('\n', "\r\n")),
        listing().replace('\n', "\n\n"),
        each_line(|line| format!("   {}", line.trim_end())),
        each_line(lower_codes),
        format!(
            "Type it in!\n2027 JAN issue\n{}\n3 new games next month\n",
            listing()
        ),
        slip(
            &listing(),
            "\n12 ",
            "\n\x0cTHE MONTHLY, page 3\n12 THE MONTHLY\n12 ",
        ),
        slip(&listing(), "\n21 ", "\n7 THE MONTHLY\n21 "),
        slip(&listing(), "\"Score:  \"", "“Score:  ”").replace(" --- ", " — "),
        slip(
            &slip(&listing(), "--[[#sprite 1", "–[[#sprite 1"),
            "-dy sfx",
            "–dy\u{a0}sfx",
        ),
        slip(&listing(), "then dx =", "then\n     dx ="),
        slip(&listing(), "bounces[bounces", "bounces[bou\nnces"),
        format!("40 {second}{first}"),
        listing().repeat(2),
    ] {
        let cart = read(&pasted);
        assert_eq!(cart.text, SAMPLE, "{pasted}");
        assert!(
            cart.vouched_for && cart.mismatches.is_empty() && cart.problems.is_empty(),
            "{pasted}"
        );
    }
}

#[test]
fn lost_indentation_matters_only_inside_a_string() {
    let cart = read(&each_line(|line| {
        slip(&format!("{line} "), " ", "\t")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }));
    let named: Vec<_> = cart
        .mismatches
        .iter()
        .map(|mismatch| mismatch.line)
        .collect();
    assert_eq!(
        named,
        [line_with(SAMPLE, "Score"), line_with(SAMPLE, " two")]
    );
}

#[test]
fn every_wrong_line_is_named_and_kept_as_it_was_pasted() {
    let slips = |text: &str| slip(&slip(text, "cls(1)", "cls(l"), "4F4", "44F");
    let cart = read(&slips(&listing()));
    assert_eq!(cart.text, slips(SAMPLE));
    let named: Vec<_> = cart
        .mismatches
        .iter()
        .map(|mismatch| mismatch.line)
        .collect();
    assert_eq!(
        named,
        [line_with(SAMPLE, "cls(1)"), line_with(SAMPLE, "4F4")]
    );
    assert!(!cart.vouched_for && cart.problems.is_empty());
}

#[test]
fn missing_lines_are_named_unless_there_was_nothing_to_type() {
    for (part, line) in [("cls(1)", 21), ("82 V69", 82)] {
        let cart = read(&without(part));
        assert_eq!(
            cart.problems
                .iter()
                .map(|problem| problem.line)
                .collect::<Vec<_>>(),
            [line]
        );
        assert_eq!(cart.text.lines().count(), SAMPLE.lines().count());
    }
    let cart = read(&without(" --- "));
    assert!(cart.vouched_for && cart.problems.is_empty());
    let cart = read(&without("Listing code"));
    assert!(!cart.vouched_for && cart.problems.is_empty() && cart.text == SAMPLE);
}

/// The listing with no code on these lines.
fn uncoded(numbers: &[usize]) -> String {
    each_line(|line| match line.splitn(3, ' ').collect::<Vec<_>>()[..] {
        [number, _, text] if numbers.iter().any(|lost| lost.to_string() == number) => {
            format!("{number} {text}")
        }
        _ => line.into(),
    })
}

#[test]
fn a_line_that_lost_its_code_is_kept_as_unchecked() {
    // The first, a run, `end`, which reads as a code, a block's first line and the last.
    let lost = [1, 14, 15, 16, 18, 31, 82];
    let pasted = uncoded(&lost);
    let (unsigned, _) = pasted.split_once("Listing code").unwrap();
    for (pasted, is_sound) in [(&*pasted, true), (unsigned, false)] {
        let cart = read(pasted);
        assert_eq!((&*cart.text, &*cart.unchecked), (SAMPLE, &lost[..]));
        assert!(cart.mismatches.is_empty() && cart.problems.is_empty());
        assert_eq!(cart.is_sound(), is_sound);
    }
}

#[test]
fn a_listing_typed_without_any_codes_keeps_its_words() {
    let cart = read("1 for i = 1, 2 do\n2   add(t, i)\n3 end\n");
    assert_eq!(cart.text, "for i = 1, 2 do\n  add(t, i)\nend\n");
    assert_eq!(cart.unchecked, [1, 2, 3]);
}

#[test]
fn an_unchecked_line_is_tidied_if_the_listing_code_then_fits() {
    let cart = read(&slip(&uncoded(&[16]), "-dy sfx", "–dy\u{a0}sfx"));
    assert!(cart.text == SAMPLE && cart.vouched_for && cart.unchecked == [16]);
}

#[test]
fn other_text_that_starts_with_a_number_is_not_taken_for_a_line() {
    let header = slip(&listing(), "\n19 --- \n", "\n19 Monthly Type-in\n");
    let cart = read(&header);
    assert!(cart.text == SAMPLE && cart.vouched_for && cart.unchecked.is_empty());

    for pasted in [
        slip(&uncoded(&[21]), "\n22 ", "\n21 Monthly Type-in\n22 "),
        slip(&without("cls(1)"), "\n40 ", "\n21 Monthly Type-in\n40 "),
    ] {
        let cart = read(&pasted);
        assert!(cart.unchecked.is_empty() && cart.problems[0].message.contains("21 is missing"));
    }
}

#[test]
fn lines_that_changed_numbers_fail_the_listing_code() {
    let cart = read(&slip(&slip(&listing(), "\n22 ", "\n21 "), "\n21 ", "\n22 "));
    assert!(cart.mismatches.is_empty() && cart.problems[0].message.contains("listing's code"));
}

#[test]
fn control_characters_are_spelt_out_and_come_back() {
    let cart = "print('\x1b[2J\u{9b}\u{202e}')\nprint('\\u{1b} “a”')\n";
    let listing = Listing::new(cart).to_string();
    assert!(listing.contains(r"print('\u{1b}[2J\u{9b}\u{202e}')"));
    assert_eq!(read(&listing).text, cart);
}

#[test]
fn a_control_character_and_a_typed_escape_in_one_line_are_told_apart() {
    let cart = "print('\x12 \\u{2} \\u{5c} \\\x12')\n";
    let pasted = read(&Listing::new(cart).to_string());
    assert_eq!((&*pasted.text, pasted.vouched_for), (cart, true));
}

#[test]
fn what_is_no_listing_is_refused() {
    for text in ["", SAMPLE, "1 2 3", "999999 ACD far"] {
        assert!(
            Pasted::read(text.as_bytes())
                .unwrap_err()
                .message
                .contains("not a listing"),
            "{text}"
        );
    }
    assert_eq!(read(&Listing::new("").to_string()).text, "");
}

#[test]
fn a_listing_that_fits_its_code_is_not_tidied_to_find_its_blocks() {
    // Without its invisible character, each first line would open another kind of block.
    for cart in ["--[[#c\u{feff}art\n\u{5} p\n", "--[[\u{feff}#\nP\u{19}\n"] {
        let pasted = read(&Listing::new(cart).to_string());
        assert_eq!((&*pasted.text, pasted.vouched_for), (cart, true));
    }
}
