//! The names of files.

use std::path::Path;

/// A cart's own words as a short, harmless part of a file name.
pub fn slug(text: &str) -> String {
    let words = text.split(|character: char| !character.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").to_lowercase().chars().take(32).collect();
    if slug.is_empty() { "cart".into() } else { slug }
}

/// Like [`slug`], but fit to be all of a name. Windows keeps a few for its devices, whatever their endings.
pub fn file_stem(text: &str) -> String {
    let slug = slug(text);
    let is_port = slug.starts_with("com") || slug.starts_with("lpt");
    let is_port = is_port && slug[3..].parse::<char>().is_ok_and(char::is_numeric);
    match is_port || ["con", "prn", "aux", "nul"].contains(&&*slug) {
        true => slug + "-cart",
        false => slug,
    }
}

/// A cart's file name without its folder or its endings.
pub fn stem(name: &str) -> String {
    let stem = Path::new(name).file_stem().unwrap_or_default();
    stem.to_string_lossy().trim_end_matches(".cart").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_file_is_named_as_a_device() {
        let stems = ["Con!", "COM1", "lpt²", "Comet", "com"].map(file_stem);
        assert_eq!(
            stems,
            ["con-cart", "com1-cart", "lpt²-cart", "comet", "com"]
        );
    }
}
