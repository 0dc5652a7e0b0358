//! The head of an HTTP request.

use std::io::{self, ErrorKind, Read};
use std::net::{Ipv4Addr, TcpStream};
use std::time::{Duration, Instant};

const LONGEST: usize = 16 * 1024;
const MOST_HEADERS: usize = 64;

pub struct Request {
    pub method: String,
    /// As it was sent, but for its query.
    pub path: String,
    host: String,
}

impl Request {
    /// `None` if what comes is no request, or is too long. All of it must come within `patience`.
    pub fn read(stream: &mut TcpStream, patience: Duration) -> io::Result<Option<Self>> {
        let (start, mut bytes, mut length) = (Instant::now(), [0; LONGEST], 0);
        while length < LONGEST {
            stream.set_read_timeout(Some(patience.saturating_sub(start.elapsed())))?;
            length += match stream.read(&mut bytes[length..])? {
                0 => return Err(ErrorKind::UnexpectedEof.into()),
                more => more,
            };
            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut head = httparse::Request::new(&mut headers);
            match head.parse(&bytes[..length]) {
                Ok(httparse::Status::Partial) => {}
                Ok(httparse::Status::Complete(_)) => return Ok(Self::of(&head)),
                Err(_) => break,
            }
        }
        Ok(None)
    }

    fn of(head: &httparse::Request<'_, '_>) -> Option<Self> {
        let host = head
            .headers
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case("host"));
        Some(Self {
            method: head.method?.into(),
            path: head.path?.split('?').next()?.into(),
            host: String::from_utf8_lossy(host.map_or(b"localhost", |it| it.value)).to_lowercase(),
        })
    }

    pub fn is_for_this_computer(&self) -> bool {
        let name = self.host.split(':').next().unwrap_or_default();
        name == "localhost" || name.parse::<Ipv4Addr>().is_ok()
    }
}
