//! Any bytes read as a cart or as problems with a place, and a sound cart takes any change.

#![no_main]

use libfuzzer_sys::fuzz_target;
use typein_cart::{BlockKind, Cart, Cover, Problem, blocks, decode, encode, find_block, write};
use typein_machine::{Canvas, Color};

fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode(bytes) else { return };
    assert_eq!(decode(&encode(&text, bytes)).as_ref(), Ok(&text));

    let (mut cart, problems) = Cart::parse_lenient(&text);
    assert_eq!(Cover::parse_lenient(&text).0.header, cart.header);
    let lines: Vec<_> = text.split('\n').collect();
    for problem in &problems {
        assert!(problem.line <= lines.len(), "{problem:?}");
        if let Some(columns) = problem.columns.clone() {
            assert!(
                lines[problem.line - 1].get(columns).is_some(),
                "{problem:?}"
            );
        }
    }
    for block in blocks(&text) {
        assert!(block.lines().all(|line| line <= lines.len()));
    }

    // The last bytes choose the change, so that any cart is a seed as it stands.
    let [part, x, y, value] = *bytes.last_chunk().unwrap_or(&[0; 4]);
    let saved = change(&text, &mut cart, part, [x, y].map(i64::from), value);
    match saved {
        Ok(saved) if problems.is_empty() => assert!(Cart::parse(&saved) == Ok(cart), "{saved}"),
        // Only a string or comment that swallows new blocks may stop a sound cart from saving.
        Err(problem) if problems.is_empty() => assert_eq!(problem.line, 0, "{problem:?}"),
        _ => {}
    }
});

/// Changes one part of the cart, and saves that part into its text.
fn change(
    text: &str,
    cart: &mut Cart,
    part: u8,
    [x, y]: [i64; 2],
    value: u8,
) -> Result<String, Problem> {
    match part % 6 {
        0 => {
            cart.header.title = Some(format!("]]{value}]=]"));
            cart.header.fps = u32::from(value % 60) + 1;
            write::header(text, &cart.header)
        }
        1 => {
            cart.palette.set(Color::new(value), [part; 3]);
            write::palette(text, &cart.palette)
        }
        2 => {
            cart.sheet.set(x % 32, y % 32, Color::new(value));
            cart.sheet.set_flags(value % 16, part);
            write::sheet(text, &cart.sheet)
        }
        3 => {
            cart.map.set(x % 32, y % 32, value);
            write::map(text, &cart.map)
        }
        4 => {
            cart.label = (x > 0).then(|| Canvas::new(1 + x as usize % 4, 1 + y as usize % 4));
            write::label(text, cart.label.as_ref())
        }
        _ => {
            let (number, mml) = (usize::from(value % 4), "[c[de]]");
            let saved = write::effect(text, number, mml)?;
            let block = find_block(&saved, BlockKind::Sfx, number);
            assert_eq!(block.map(|block| block.text()).as_deref(), Some(mml));
            cart.effects[number] = typein_cart::mml::parse_effect(mml).ok().map(Into::into);
            Ok(saved)
        }
    }
}
