//! The systems that Typein has a program for, and knowing such a program.

use crate::error::{Error, Result};

/// Every `typein` has this in it: here, and as the first line of its help.
const SIGN: &[u8] = b"A fantasy console for Lua games that you type in";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Linux,
    Windows,
    MacOs,
}

impl System {
    pub const OWN: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Linux
    };
    /// Far more than any build takes.
    pub const MAX_PROGRAM_BYTES: usize = 512 * 1024 * 1024;

    /// What a program is for, by its first bytes.
    pub fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0x7f, b'E', b'L', b'F', ..] => Some(Self::Linux),
            [b'M', b'Z', ..] => Some(Self::Windows),
            // For one processor, or for several.
            [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => Some(Self::MacOs),
            _ => None,
        }
    }

    /// Like [`Self::of`], but it must be a `typein`.
    pub fn of_typein(program: &[u8]) -> Result<Self> {
        let is_typein = |_: &Self| {
            program.len() <= Self::MAX_PROGRAM_BYTES
                && memchr::memmem::find(program, SIGN).is_some()
        };
        Self::of(program).filter(is_typein).ok_or(Error::NotTypein)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
            Self::MacOs => "macOS",
        }
    }

    /// What its programs' names end in.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Linux => "",
            Self::Windows => ".exe",
            Self::MacOs => ".app",
        }
    }
}
