//! The magazine's own pages. They have no scripts, and a cart's words go in only through `text`.

use typein_cart::html_text as text;

use super::{Article, Magazine};

/// More would crowd the cover.
const MOST_COVER_LINES: usize = 3;
/// A longer title is set smaller.
const LONGEST_MASTHEAD: usize = 16;

/// What the game's frame shows until it is clicked, so that the game does not start without its player.
const POSTER: &str = "<link rel='stylesheet' href='../magazine.css'>\
    <figure class='poster'><a href='play.html'><img src='picture.png' alt=''><b>▶ Play</b></a></figure>";

/// The cover, and the contents below it.
pub fn front(magazine: &Magazine) -> String {
    let Some((lead, others)) = magazine.articles.split_first() else {
        return page(&magazine.title, "", "");
    };
    let cover_line = |article: &Article| {
        let (slug, title, lines) = (
            &article.slug,
            text(&article.title),
            count(article.lines, "line"),
        );
        format!(
            r#"<li><a href="{slug}/index.html"><img src="{slug}/picture.png" alt=""><b>{title}</b> in {lines}</a></li>"#
        )
    };
    let cover_lines: String = others
        .iter()
        .take(MOST_COVER_LINES)
        .map(cover_line)
        .collect();
    let entries: String = (1..).zip(&magazine.articles).map(entry).collect();
    let (title, games) = (text(&magazine.title), magazine.articles.len());
    let (slug, headline, about) = (&lead.slug, text(&lead.title), about(lead));
    let noun = if games == 1 { "game" } else { "games" };
    let is_long = magazine.title.chars().count() > LONGEST_MASTHEAD;
    let length = if is_long { "long" } else { "short" };
    let body = format!(
        r##"<header class="cover">
<p class="strap">Play them · Type them in · Make them yours</p>
<h1 class="{length}">{title}</h1>
<div class="scene"><a class="lead" href="{slug}/index.html"><img src="{slug}/picture.png" alt="">
<h2>{headline}</h2>{about}</a>
<a class="flash" href="#contents"><b>{games}</b> complete {noun} inside</a></div>
<ul>{cover_lines}</ul>
</header>
<main id="contents">
<h2 class="section">Contents</h2>
<ol class="contents">
{entries}</ol>
{}</main>"##,
        how_to("")
    );
    page(&magazine.title, "", &body)
}

fn entry((number, article): (usize, &Article)) -> String {
    let (slug, title) = (&article.slug, text(&article.title));
    let (author, about) = (author(article), about(article));
    format!(
        r#"<li><a href="{slug}/index.html"><img src="{slug}/picture.png" alt="" loading="lazy">
<h3><span>{number:02}</span> {title}</h3></a>{author}{about}
<p class="links"><a href="{slug}/play.html">Play</a> <a href="{slug}/listing.html">Listing</a> <a href="{slug}/{slug}.cart" download>Cart</a></p></li>
"#
    )
}

/// The page of the cart at this place in the contents.
pub fn article(magazine: &Magazine, place: usize) -> String {
    let all = &magazine.articles;
    let (article, number) = (&all[place], place + 1);
    let (slug, title, lines) = (
        &article.slug,
        text(&article.title),
        count(article.lines, "line"),
    );
    let (masthead, author, about) = (text(&magazine.title), author(article), about(article));
    let turn = |other: Option<&Article>, words: &str| {
        other.map_or("<span></span>".into(), |other| {
            let (slug, title) = (&other.slug, text(&other.title));
            format!(r#"<a href="../{slug}/index.html"><small>{words}</small> {title}</a>"#)
        })
    };
    let before = turn(
        place.checked_sub(1).and_then(|place| all.get(place)),
        "Back to",
    );
    let (after, how_to) = (turn(all.get(place + 1), "Turn to"), how_to("../"));
    let body = format!(
        r#"<nav class="running"><a href="../index.html">{masthead}</a> <a href="../index.html#contents">Contents</a></nav>
<main class="article">
<p class="kicker">Game {number:02} · {lines}</p>
<h1>{title}</h1>{author}{about}
<figure><iframe title="The game" allow="fullscreen; gamepad" srcdoc="{POSTER}"></iframe>
<a href="play.html"><img src="picture.png" alt=""><b>▶ Play</b></a>
<figcaption>Esc pauses, and can open the game in the editors.</figcaption></figure>
<div class="boxes">
<section><h2>Type it in</h2>
<p>The whole game is {lines}, with a check code beside each.</p>
<p class="links"><a href="listing.html">The listing</a> <a href="play.html">Play on its own page</a></p></section>
<section><h2>Take it home</h2>
<ul><li><a href="{slug}.cart" download>The cart</a>, to open in Typein</li>
<li><a href="{slug}.cart.png" download>A picture</a> with the cart hidden in it</li>
<li><a href="play.html" download="{slug}.html">A page</a> that plays offline</li>
<li><a href="{slug}-listing.txt" download>The listing</a> as text</li></ul></section>
</div>
{how_to}<nav class="turn">{before} {after}</nav>
</main>"#
    );
    page(
        &format!("{} - {}", article.title, magazine.title),
        "../",
        &body,
    )
}

fn how_to(root: &str) -> String {
    format!(
        r#"<aside><h2>New to Typein?</h2>
<p>It is a small games console that runs in your browser, with nothing to install.
<a href="{root}typein.html">Open the console</a>, choose New cart, and type in a listing. The editor shows a code beside
each line: when it matches the printed one, the line is right. F5 runs what you have typed.</p></aside>
"#
    )
}

fn author(article: &Article) -> String {
    let line = |name| format!(r#"<p class="author">by {}</p>"#, text(name));
    article
        .header
        .author
        .as_deref()
        .map(line)
        .unwrap_or_default()
}

fn about(article: &Article) -> String {
    let line = |words| format!(r#"<p class="about">{}</p>"#, text(words));
    article
        .header
        .about
        .as_deref()
        .map(line)
        .unwrap_or_default()
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn page(title: &str, root: &str, body: &str) -> String {
    let title = text(title);
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'; base-uri 'none'">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{root}magazine.css">
{body}
</html>
"#
    )
}
