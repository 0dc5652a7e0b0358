//! Several files as one.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::error::Result;
use crate::system::System;

/// A ZIP file of these names and contents. A program in it can be run.
pub fn zip(files: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let mode = if System::of(bytes).is_some() {
            0o755
        } else {
            0o644
        };
        let options = SimpleFileOptions::default().system(zip::System::Unix);
        archive.start_file(name, options.unix_permissions(mode))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
