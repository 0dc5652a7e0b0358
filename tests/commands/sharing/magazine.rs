//! `typein magazine`, and `typein serve`. How the pages look is tested in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use super::HELLO;
use crate::support::Scratch;

#[test]
fn carts_of_one_title_each_have_a_folder() {
    let scratch = Scratch::new();
    scratch.write("a.cart", HELLO);
    scratch.write("b.cart", format!("{HELLO}error('late')"));
    scratch.does("magazine a.cart b.cart -o site/new");
    assert_eq!(scratch.read("site/new/hello/hello.cart"), HELLO);
    assert!(
        scratch
            .read("site/new/hello-2/hello-2.cart")
            .ends_with("error('late')")
    );
    assert!(
        !scratch
            .read("site/new/hello/listing.html")
            .contains("<figure")
    );
}

#[test]
fn a_refusal_writes_nothing() {
    let scratch = Scratch::new();
    scratch.write("bad.cart", "x = 1\ny = = 2");
    scratch.refuses("magazine snake bad.cart -o site", "bad.cart:2");
    assert!(!scratch.path("site").exists());
    scratch.write("site/snake/play.html", "mine");
    scratch.refuses("magazine snake -o site", "--force");
    assert!(!scratch.path("site/index.html").exists());
    scratch.does("magazine snake -o site --force");
    scratch.refuses(
        "magazine site/snake/snake.cart -o site --force",
        "also being read",
    );
    assert_eq!(
        scratch
            .typein("magazine snake -o other --address a.example")
            .status,
        2
    );
}

struct Server(Child, String);

impl Server {
    fn start(scratch: &Scratch, folder: &[&str]) -> Self {
        let mut command = scratch.command();
        command.arg("serve").args(folder).args(["--port", "0"]);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        Self(child, line.split('/').nth(2).unwrap().into())
    }

    fn ask(&self, request: &str) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(&self.1).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    fn get(&self, path: &str) -> String {
        self.ask(&format!("GET {path} HTTP/1.1\r\nHost: {}\r\n\r\n", self.1))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn with_no_folder_only_the_console_is_served_and_only_here() {
    let scratch = Scratch::new();
    scratch.does("web");
    scratch.write("my.cart", HELLO);
    let server = Server::start(&scratch, &[]);
    assert!(server.1.starts_with("127.0.0.1:"));
    assert!(server.get("/").ends_with(&scratch.read("typein.html")));
    assert!(server.get("/my.cart").starts_with("HTTP/1.1 404"));
    let rebound = server.ask("GET / HTTP/1.1\r\nHost: other.example\r\n\r\n");
    assert!(rebound.starts_with("HTTP/1.1 421"));
    scratch.refuses(&format!("serve --port {}", &server.1[10..]), "--port");
}

#[test]
fn only_the_files_in_its_folder_are_served() {
    let scratch = Scratch::new();
    for name in ["secret", "site/.git/secret", "site-old/secret"] {
        scratch.write(name, "secret");
    }
    scratch.write("site/遊 び/index.html", "inside");
    #[cfg(unix)]
    for (link, target) in [
        ("out", "../secret"),
        ("up", ".."),
        ("index.html", ".git/secret"),
    ] {
        std::os::unix::fs::symlink(target, scratch.path("site").join(link)).unwrap();
    }
    let server = Server::start(&scratch, &["site"]);
    // A client that says nothing holds nobody up.
    let _idle = TcpStream::connect(&server.1).unwrap();
    let folder = "/%E9%81%8A%20%E3%81%B3";
    assert!(
        server
            .get(&format!("{folder}/?a=b"))
            .ends_with("\r\n\r\ninside")
    );
    assert!(
        server
            .get(folder)
            .contains(&format!("Location: .{folder}/\r\n"))
    );
    let head = server.ask(&format!("HEAD {folder}/ HTTP/1.0\r\n\r\n"));
    assert!(head.contains("text/html") && head.contains("Length: 6") && head.ends_with("\r\n\r\n"));

    let absolute = format!("/{}", scratch.path("secret").display()).replace(' ', "%20");
    let outside = "/ /../secret /%2e%2e/secret /..%2fsecret /..%5csecret /../site-old/secret /.git/secret /out /up/secret /%00 /%ff";
    for path in outside.split(' ').chain([&*absolute]) {
        assert!(server.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(
        server
            .ask("PUT /x HTTP/1.1\r\n\r\n")
            .starts_with("HTTP/1.1 501")
    );
    assert!(server.ask("\u{16}\u{3}\u{1}").starts_with("HTTP/1.1 400"));
}
