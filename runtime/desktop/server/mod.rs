//! A small web server: one request to a connection, and a thread for each.

mod request;
mod site;

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use request::Request;
pub use site::Site;

/// A classroom's browsers open six each.
const MOST_CONNECTIONS: usize = 400;
/// For a request to arrive, and then for the client to take each part of the answer.
const PATIENCE: Duration = Duration::from_secs(10);

struct Response<'a> {
    status: &'static str,
    /// Whole lines.
    headers: String,
    length: u64,
    body: Box<dyn Read + 'a>,
}

impl Response<'_> {
    fn refusal(status: &'static str) -> Self {
        Self {
            status,
            headers: "Content-Type: text/plain\r\n".into(),
            length: status.len() as u64,
            body: Box::new(status.as_bytes()),
        }
    }
}

/// Serves until the program is ended.
pub fn run(listener: &TcpListener, site: &Site, is_public: bool) -> ! {
    let open = AtomicUsize::new(0);
    thread::scope(|scope| {
        loop {
            // Those past the limit wait in the system's queue.
            let has_room = open.load(Ordering::Relaxed) < MOST_CONNECTIONS;
            let Some(Ok((stream, _))) = has_room.then(|| listener.accept()) else {
                thread::sleep(Duration::from_millis(10));
                continue;
            };
            open.fetch_add(1, Ordering::Relaxed);
            let open = &open;
            scope.spawn(move || {
                // A client that goes away is no news.
                let _ = answer(stream, site, is_public);
                open.fetch_sub(1, Ordering::Relaxed);
            });
        }
    })
}

fn answer(mut stream: TcpStream, site: &Site, is_public: bool) -> io::Result<()> {
    let request = Request::read(&mut stream, PATIENCE)?;
    let response = match &request {
        None => Response::refusal("400 Bad Request"),
        // Or any page on the web could read the folder, by giving its own name this address.
        Some(request) if !is_public && !request.is_for_this_computer() => {
            Response::refusal("421 Misdirected Request")
        }
        Some(request) if ["GET", "HEAD"].contains(&&*request.method) => site.answer(&request.path),
        Some(_) => Response::refusal("501 Not Implemented"),
    };
    let Response {
        status,
        headers,
        length,
        body,
    } = response;
    stream.set_write_timeout(Some(PATIENCE))?;
    let head = format!(
        "HTTP/1.1 {status}\r\n{headers}Content-Length: {length}\r\nCache-Control: no-cache\r\n\
         X-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n"
    );
    stream.write_all(head.as_bytes())?;
    if request.is_none_or(|request| request.method != "HEAD") {
        io::copy(&mut body.take(length), &mut stream)?;
    }
    Ok(())
}
