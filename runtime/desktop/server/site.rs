//! What is served, and keeping requests inside it.

use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::Response;

const HTML: &str = "text/html; charset=utf-8";

pub enum Site {
    Console(Vec<u8>),
    /// With no link in its path.
    Folder(PathBuf),
}

impl Site {
    pub(super) fn answer(&self, path: &str) -> Response<'_> {
        let found = match self {
            Self::Console(page) => {
                ["/", "/index.html", "/typein.html"]
                    .contains(&path)
                    .then(|| Response {
                        status: "200 OK",
                        headers: format!("Content-Type: {HTML}\r\n"),
                        length: page.len() as u64,
                        body: Box::new(&page[..]),
                    })
            }
            Self::Folder(folder) => from_folder(folder, path),
        };
        found.unwrap_or_else(|| Response::refusal("404 Not Found"))
    }
}

fn from_folder(folder: &Path, path: &str) -> Option<Response<'static>> {
    let name = percent_decode_str(path.strip_prefix('/')?)
        .decode_utf8()
        .ok()?;
    let mut file = inside(folder, Path::new(&*name))?;
    if file.is_dir() {
        if !path.ends_with('/') {
            // Or the links in its index would lead from the folder above.
            let mut response = Response::refusal("301 Moved Permanently");
            response.headers += &format!("Location: ./{}/\r\n", path.rsplit('/').next()?);
            return Some(response);
        }
        file = inside(folder, &Path::new(&*name).join("index.html"))?;
    }
    // A pipe would never open.
    let opened = file.is_file().then(|| File::open(&file).ok())??;
    Some(Response {
        status: "200 OK",
        headers: format!("Content-Type: {}\r\n", kind(&file)),
        length: opened.metadata().ok()?.len(),
        body: Box::new(opened),
    })
}

/// The real path of `name` in `folder`. Nothing that is hidden, or that a link leads out to.
fn inside(folder: &Path, name: &Path) -> Option<PathBuf> {
    let is_plain = |path: &Path| {
        (path.components()).all(|part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b".")))
    };
    let real = is_plain(name).then(|| fs::canonicalize(folder.join(name)).ok())??;
    is_plain(real.strip_prefix(folder).ok()?).then_some(real)
}

fn kind(file: &Path) -> &'static str {
    match &*file
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
    {
        "html" | "htm" => HTML,
        "css" => "text/css",
        "js" => "text/javascript",
        "png" => "image/png",
        "gif" => "image/gif",
        "jpg" | "jpeg" => "image/jpeg",
        "svg" => "image/svg+xml",
        "pdf" => "application/pdf",
        "txt" | "md" => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    }
}
