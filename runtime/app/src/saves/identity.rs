//! What a cart can be recognised by. Nothing that it says of itself proves who it is, since any
//! other cart could say the same.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use typein_cart::Cover;

use crate::origin::Origin;
use crate::storage::Storage;

/// How many lines stand for a whole cart.
const SAMPLE_LINES: usize = 16;

pub struct Identity {
    /// What the player knows it by.
    pub title: String,
    /// Its file's name, with the folder that it is in.
    pub label: String,
    /// Its title and author, or else its file's name, as a part of a file name.
    pub name: String,
    pub is_bundled: bool,
    /// Whether its text names `dget` or `dset`. Starter carts, which are all alike, do not.
    pub uses_saves: bool,
    /// A digest of its text that another text cannot be made to have.
    pub text: String,
    pub site: Site,
    pub mark: Option<String>,
    /// Checksums of its lines of code.
    lines: BTreeSet<u32>,
}

/// Where a cart is.
#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
pub struct Site {
    pub path: Option<String>,
    /// Its file's serial number, or its page's address. Either can pass to another cart.
    pub alias: Option<String>,
}

impl Site {
    pub fn has_path_of(&self, other: &Self) -> bool {
        self.path.is_some() && self.path == other.path
    }

    pub fn has_alias_of(&self, other: &Self) -> bool {
        self.alias.is_some() && self.alias == other.alias
    }
}

impl Identity {
    pub fn of(origin: &Origin, text: &str, mark: Option<String>, storage: &dyn Storage) -> Self {
        let (header, file_name) = (Cover::header_only(text).header, origin.file_name());
        let (title, owner) = match header.title {
            Some(title) => {
                let owner = format!("{title}\n{}", header.author.unwrap_or_default());
                (title, owner)
            }
            None => (file_name.clone(), file_name.clone()),
        };
        let (slug, owner) = (
            typein_convert::slug(&title),
            crc32fast::hash(owner.as_bytes()),
        );
        let (alias, is_bundled) = match origin {
            Origin::Bundled(_) => (None, true),
            Origin::File(path) => (storage.facts(path).and_then(|facts| facts.serial), false),
            Origin::Page(game, address) => (Some(address.clone()), game.is_bundled),
            Origin::Given(..) => (None, false),
        };
        let real = origin.path().map(|path| storage.real_path(path));
        let folder = real.as_ref().and_then(|path| path.parent()?.file_name());
        let path = real.as_ref().map(|path| path.display().to_string());
        Self {
            title,
            label: folder.map_or(file_name.clone(), |folder| {
                format!("{}/{file_name}", folder.display())
            }),
            name: format!("{slug}-{owner:08x}"),
            is_bundled,
            uses_saves: text.contains("dget") || text.contains("dset"),
            text: digest(text),
            site: Site { path, alias },
            mark: mark.or(origin.mark()),
            lines: lines_of_code(text),
        }
    }

    /// A few of its lines, to compare a later text with.
    pub fn sample(&self) -> Vec<u32> {
        self.lines.iter().copied().take(SAMPLE_LINES).collect()
    }

    /// Whether it still has half of the lines in a sample.
    pub fn resembles(&self, sample: &[u32]) -> bool {
        let kept = sample.iter().filter(|line| self.lines.contains(line));
        !sample.is_empty() && 2 * kept.count() >= sample.len()
    }

    /// For the exports of a cart that has had none: what they will all be known by.
    pub fn new_mark(&self) -> String {
        let place = self.site.path.as_ref().or(self.site.alias.as_ref());
        digest(&format!(
            "{}\n{}",
            self.text,
            place.map_or("", |place| place)
        ))
    }
}

/// Line endings do not count, since sending a file may change them.
fn digest(text: &str) -> String {
    let whole = Sha256::digest(text.replace("\r\n", "\n"));
    let half = whole.first_chunk().copied().unwrap_or_default();
    format!("{:032x}", u128::from_be_bytes(half))
}

/// Leaves out data blocks, and the lines that any two carts have in common.
fn lines_of_code(text: &str) -> BTreeSet<u32> {
    let mut blocks = typein_cart::blocks(text)
        .map(|block| block.lines())
        .peekable();
    let code = (1..).zip(text.lines()).filter_map(|(number, line)| {
        while blocks.next_if(|block| *block.end() < number).is_some() {}
        let is_data = blocks.peek().is_some_and(|block| block.contains(&number));
        let line = line.trim();
        let is_common = line.len() < 8 || (line.starts_with("function _") && line.ends_with("()"));
        (!is_data && !is_common).then(|| crc32fast::hash(line.as_bytes()))
    });
    code.collect()
}
