//! A cart as a link: a page's address, and then the whole cart after the `#`, where no server sees it.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use typein_cart::{MAX_BYTES, Problem};

use crate::error::{Error, Result};

/// With the version after it, this is not Lua.
const MARK: &str = "#typein.";
const VERSION: u32 = 1;
const CHECKSUM_DIGITS: usize = 8;
/// Firefox opens none of more than 1 MiB.
pub const LONGEST: usize = 1_000_000;
/// What would end a link in a mail or a message.
const NOT_IN_ADDRESSES: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>');

/// A link to the cart with these bytes, which the page at `address` opens.
pub fn make(address: &str, cart: &[u8]) -> Result<String> {
    let data = BASE64.encode(compress_to_vec(cart, 10));
    // Last, so that it shows a cut, and since messages drop a final `-` or `_`.
    let checksum = crc32fast::hash(cart);
    let address = clickable(address);
    let link = format!("{address}{MARK}{VERSION}.{data}.{checksum:08x}");
    match link.len() {
        ..=LONGEST => Ok(link),
        length => Err(Error::LongLink(length)),
    }
}

/// An address as it was typed, without its `#`, and spelt so that it stays in one piece.
pub(crate) fn clickable(address: &str) -> String {
    let address = address.trim().split('#').next().unwrap_or_default();
    utf8_percent_encode(address, NOT_IN_ADDRESSES).to_string()
}

/// The link in some text, from its `#` on, however little of it is left. A mail may have wrapped
/// it, quoted it or spelt it with `%`.
pub fn find(text: &str) -> Option<String> {
    let text = percent_decode_str(text).decode_utf8_lossy();
    let text = text.replace(|it: char| it.is_whitespace() || it == '>', "");
    let stump = || {
        text.rfind('#')
            .filter(|&at| at + 1 < text.len() && MARK.starts_with(&text[at..]))
    };
    text.find(MARK).or_else(stump).map(|at| text[at..].into())
}

/// Whether a file is a link with a few words around it, and not a cart that mentions one.
pub(crate) fn is_all_of(file: &str) -> bool {
    const MOST_BEFORE: usize = 600;
    let start = &file[..file.floor_char_boundary(MOST_BEFORE)];
    let before = start.split(['#', '%']).next().unwrap_or_default();
    let is_whole = |link: String| link.starts_with(MARK) || file.starts_with('#');
    // An address may have any of these in it.
    let words = before.split("://").next().unwrap_or_default();
    !["--", "[[", "(", "= ", "=\"", "='"]
        .iter()
        .any(|lua| words.contains(lua))
        && find(start).is_some_and(is_whole)
        && typein_advice::check_syntax(file).is_err()
}

/// The cart's bytes. Words may follow the link.
pub(crate) fn read(text: &str) -> std::result::Result<Vec<u8>, Problem> {
    let cut = || {
        Problem::new(0, "this link has been cut short").with_hint(
            "copy all of it, or ask for the cart as a file: some apps shorten long links",
        )
    };
    let damaged = || {
        Problem::new(
            0,
            "this link is damaged: a part of it is missing or changed",
        )
        .with_hint("copy it again, or ask for the cart as a file")
    };
    let link = find(text).ok_or_else(cut)?;
    let mut parts = link.splitn(4, '.').skip(1);
    let (version, data) = parts.next().zip(parts.next()).ok_or_else(cut)?;
    if version.parse::<u32>().map_err(|_| damaged())? > VERSION {
        return Err(Problem::new(0, "a newer Typein made this link").with_hint("update Typein"));
    }
    let checksum = parts.next().and_then(|rest| rest.get(..CHECKSUM_DIGITS));
    let checksum = checksum.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let checksum = checksum.ok_or_else(cut)?;
    let packed = BASE64.decode(data).map_err(|_| damaged())?;
    match decompress_to_vec_with_limit(&packed, MAX_BYTES) {
        Ok(cart) if crc32fast::hash(&cart) == checksum => Ok(cart),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(Problem::new(
            0,
            "this link holds more than 2 MiB, the limit for a cart",
        )),
        _ => Err(damaged()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CART: &[u8] = b"for i = 1, 10 do\r\n  print('\xe9\x81\x8a', i)\r\nend";

    fn message(link: &str) -> String {
        read(link).unwrap_err().message
    }

    #[test]
    fn version_1_opens() {
        let link = "#typein.1.y8lP11DPyFTXBAA.a279d767";
        assert_eq!(read(link).unwrap(), b"log('hi')");
    }

    #[test]
    fn it_survives_a_mail() {
        let link = make(" http://x/a b.html#old", CART).unwrap();
        assert!(link.starts_with("http://x/a%20b.html#typein.1."));
        let (first, second) = link.split_at(40);
        for sent in [
            format!("Look: <{link}>. Good, no?"),
            format!("{first}\r\n> {second}\n"),
            format!("{first}%0A{second})"),
        ] {
            assert_eq!(read(&sent).unwrap(), CART, "{sent}");
        }
    }

    #[test]
    fn every_cut_and_every_slip_is_noticed() {
        let link = make("", CART).unwrap();
        for at in 2..link.len() {
            for ending in ["", "…", "..."] {
                let cut = format!("{}{ending}", &link[..at]);
                assert!(read(&cut).is_err(), "{cut}");
            }
            assert_eq!(message(&link[..at]), "this link has been cut short");
            let slip = format!("{}{}", &link[..at], &link[at + 1..]);
            assert!(read(&slip).is_err(), "{slip}");
        }
        assert!(message(&link.replace(".1.", ".2.")).contains("newer Typein"));
    }

    #[test]
    fn sizes_have_limits() {
        let full = vec![b' '; MAX_BYTES];
        assert_eq!(read(&make("", &full).unwrap()).unwrap(), full);
        let bomb = make("", &vec![b' '; MAX_BYTES + 1]).unwrap();
        assert!(message(&bomb).contains("2 MiB"));
        let noise = (0..200_000_u32).map(|at| crc32fast::hash(&(at * 7).to_string().into_bytes()));
        let noise: Vec<_> = noise.flat_map(u32::to_le_bytes).collect();
        assert!(matches!(make("", &noise), Err(Error::LongLink(_))));
    }

    #[test]
    fn a_cart_that_mentions_a_link_is_still_a_cart() {
        let link = make("http://x/", CART).unwrap();
        let wrapped = link.replace("typein", "type\n> in");
        for file in [
            "\nLINK\n",
            "Look at this: \"LINK\"",
            "[InternetShortcut]\r\nURL=LINK\r\n",
            &wrapped,
            &link.replace('#', "%23"),
        ] {
            let file = file.replace("LINK", &link);
            assert!(is_all_of(&file) && read(&file).unwrap() == CART, "{file}");
        }
        for cart in [
            "--LINK",
            "-- LINK",
            "log('LINK')",
            "log('LINK'",
            "url = 'LINK' if",
            "x=[[LINK]]",
            "n=#typein.list",
            "n=#t",
        ] {
            assert!(!is_all_of(&cart.replace("LINK", &link)), "{cart}");
        }
    }
}
