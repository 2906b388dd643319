//! An HTTP server on loopback that stands in for a model's.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::Value;

/// What the server does with one request.
pub enum ServerAction {
    /// `head` is the status, and may go on with headers.
    Respond { head: &'static str, body: Value },
    /// Keeps the connection open, and never answers.
    Hang,
    /// Closes the connection without an answer.
    HangUp,
}

/// A running server. It serves until the tests end.
pub struct StandInServer {
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl StandInServer {
    /// `decide` is given the text of each request, and how often the same one came before.
    pub fn start(decide: impl Fn(&str, usize) -> ServerAction + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&requests);
        thread::spawn(move || {
            let mut kept_open = Vec::new();
            for stream in listener.incoming().flatten() {
                let route = accept_socks(&stream);
                let request = route + &read_request(&stream);
                let repeats = record(&log, &request);
                match decide(&request, repeats) {
                    ServerAction::Respond { head, body } => respond(stream, head, &body),
                    ServerAction::Hang => kept_open.push(stream),
                    ServerAction::HangUp => {}
                }
            }
        });
        Self { url, requests }
    }

    /// The head and body of each request so far.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

/// Adds a request to the log, and returns how often it was there already.
fn record(log: &Mutex<Vec<String>>, request: &str) -> usize {
    let mut log = log.lock().unwrap();
    let repeats = log.iter().filter(|earlier| *earlier == request).count();
    log.push(request.to_owned());
    repeats
}

/// Plays the part of a SOCKS5 proxy if the client opens as it would to one. Returns a line that
/// says so, or else nothing.
fn accept_socks(mut stream: &TcpStream) -> String {
    const VERSION: u8 = 5;
    let mut first = [0];
    stream.peek(&mut first).unwrap();
    if first != [VERSION] {
        return String::new();
    }
    let greeting = read_bytes(stream, 2);
    read_bytes(stream, greeting[1].into());
    stream.write_all(&[VERSION, 0]).unwrap();
    // The target is a name and a port, and the fifth byte is the name's length.
    let command = read_bytes(stream, 5);
    read_bytes(stream, usize::from(command[4]) + 2);
    let connected = [VERSION, 0, 0, 1, 0, 0, 0, 0, 0, 0];
    stream.write_all(&connected).unwrap();
    "through SOCKS\n".to_owned()
}

fn read_bytes(mut stream: &TcpStream, count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    stream.read_exact(&mut bytes).unwrap();
    bytes
}

fn read_request(stream: &TcpStream) -> String {
    let mut reader = BufReader::new(stream);
    let mut request = String::new();
    let mut body_length = 0;
    for line in reader.by_ref().lines() {
        let line = line.unwrap();
        if line.is_empty() {
            break;
        }
        if let Some(length) = line.strip_prefix("content-length: ") {
            body_length = length.parse().unwrap();
        }
        request += &line;
        request.push('\n');
    }
    reader
        .take(body_length)
        .read_to_string(&mut request)
        .unwrap();
    request
}

fn respond(mut stream: TcpStream, head: &str, body: &Value) {
    let body = body.to_string();
    let length = body.len();
    write!(
        stream,
        "HTTP/1.1 {head}\r\ncontent-length: {length}\r\n\r\n{body}"
    )
    .unwrap();
}
