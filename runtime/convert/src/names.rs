//! The names of files.

use std::path::Path;

/// A cart's own words as a short, harmless part of a file name.
pub fn slug(text: &str) -> String {
    let words = text.split(|character: char| !character.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").to_lowercase().chars().take(32).collect();
    if slug.is_empty() { "cart".into() } else { slug }
}

/// A cart's file name without its folder or its endings.
pub fn stem(name: &str) -> String {
    let stem = Path::new(name).file_stem().unwrap_or_default();
    stem.to_string_lossy().trim_end_matches(".cart").into()
}
