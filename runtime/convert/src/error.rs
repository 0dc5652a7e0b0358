//! Why a file could not be made.

use std::io;
use std::num::TryFromIntError;

use typein_cart::Problem;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The cart has a mistake that this kind of file cannot carry.
    #[error(transparent)]
    Cart(#[from] Problem),
    #[error("there is not one step to put in the GIF")]
    NoSteps,
    #[error("a WAV file holds at most {0} hours of sound")]
    TooLong(u32),
    #[error("the picture is too large for its format")]
    TooLarge(#[from] TryFromIntError),
    #[error("cannot read the typein program")]
    NoProgram(#[source] io::Error),
    #[error("this is not Typein's program for Linux, Windows or macOS; unpack a download first")]
    NotTypein,
    #[error("this Typein was built with a damaged browser page")]
    NoPlayer,
    #[error("its link would be {0} characters long, and the limit is a million; send a file")]
    LongLink(usize),
    #[error("the site's address is too long for a QR code")]
    LongAddress(#[from] qrcode::types::QrError),
    #[error(transparent)]
    Zip(#[from] zip::result::ZipError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Wav(#[from] hound::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}
