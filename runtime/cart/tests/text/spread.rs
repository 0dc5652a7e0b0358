use typein_cart::listing::{Listing, Pasted, Spread};

use crate::SAMPLE;

fn html(text: &str) -> String {
    Spread {
        text,
        name: "<untitled>",
        screenshot: None,
        issue: None,
    }
    .to_html(&|_, _| Ok::<_, ()>(b"picture".to_vec()))
    .expect("a page")
}

/// The text of a page, as a browser would copy it.
fn copied(html: &str) -> String {
    let (_, body) = html.split_once("<main").expect("a listing");
    let text: String = body
        .split('<')
        .filter_map(|part| Some(part.split_once('>')?.1))
        .collect();
    html_escape::decode_html_entities(&text).into_owned()
}

#[test]
fn the_page_holds_the_whole_listing_and_a_picture_of_each_block() {
    let page = html(SAMPLE);
    assert!(page.contains("<h1>Café Bounce</h1>") && page.contains("A ball, a wall and a bump."));
    assert!(page.contains(&Listing::new(SAMPLE).whole_code().to_string()));
    // The cover, two sprites, two maps, the palette and the label.
    assert_eq!(
        page.matches("src=\"data:image/png;base64,cGljdHVyZQ==")
            .count(),
        7
    );
    assert_eq!(Pasted::read(copied(&page).as_bytes()).unwrap().text, SAMPLE);
}

#[test]
fn a_carts_text_stays_text() {
    let attack = "</title></p><script>x()</script>&amp;\x1b";
    let cart = format!(
        "--[[#cart\ntitle {attack}\nauthor {attack}\nabout {attack}\n]]\nprint('{attack}') -- {attack}\n{attack}"
    );
    let page = html(&cart);
    assert!(!page.contains("<script") && !page.contains('\x1b'));
    assert_eq!(
        page.matches("&lt;script&gt;x()&lt;/script&gt;&amp;amp;\\u{1b}")
            .count(),
        10
    );
    assert!(html("").contains("<h1>&lt;untitled&gt;</h1>"));
}
