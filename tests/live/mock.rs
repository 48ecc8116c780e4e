//! A small HTTP server on loopback that records requests and answers as a test tells it to.

use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    pub target: String,
    /// The header lines; the client writes names in lower case.
    pub headers: String,
    pub body: String,
    pub received: Instant,
}

pub struct Response {
    pub status: u16,
    pub body: String,
    headers: String,
    /// How many more bytes the head promises than the body has.
    withheld: usize,
}

impl Response {
    pub fn new(status: u16, body: impl Into<String>) -> Self {
        Self {
            status,
            body: body.into(),
            headers: String::new(),
            withheld: 0,
        }
    }

    /// What a healthy server without any series answers.
    pub fn empty(request: &Request) -> Self {
        Self::empty_with(request, "")
    }

    /// `fields` are more members of the envelope, each after a comma.
    pub fn empty_with(request: &Request, fields: &str) -> Self {
        let data = if request.target.contains("/values") {
            "[]"
        } else {
            r#"{"resultType":"vector","result":[]}"#
        };
        Self::new(
            200,
            format!(r#"{{"status":"success","data":{data}{fields}}}"#),
        )
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        write!(self.headers, "{name}: {value}\r\n").unwrap();
        self
    }

    pub fn cut_short(self) -> Self {
        Self {
            withheld: 100,
            ..self
        }
    }
}

pub struct Mock {
    pub address: String,
    requests: Arc<Mutex<Vec<Request>>>,
    stopped: Arc<AtomicBool>,
}

impl Mock {
    /// `answer` also gets the number of earlier requests.
    pub fn start(answer: impl Fn(&Request, usize) -> Response + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let mock = Self {
            address,
            requests: Arc::default(),
            stopped: Arc::default(),
        };
        let (requests, stopped) = (Arc::clone(&mock.requests), Arc::clone(&mock.stopped));
        std::thread::spawn(move || {
            std::thread::scope(|scope| {
                for stream in listener
                    .incoming()
                    .take_while(|_| !stopped.load(Ordering::SeqCst))
                {
                    scope.spawn(|| serve(stream.ok()?, &requests, &answer));
                }
            });
        });
        mock
    }

    pub fn healthy() -> Self {
        Self::start(|request, _| Response::empty(request))
    }

    /// Passes each request on to the server at `address`.
    pub fn relay(address: &str) -> Self {
        let address = address.to_owned();
        Self::start(move |request, _| {
            forward(&address, &request.method, &request.target, &request.body)
        })
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    #[track_caller]
    pub fn assert_always_got(&self, header: &str) {
        let requests = self.requests();
        assert!(!requests.is_empty());
        for request in requests {
            assert!(
                request.headers.lines().any(|line| line == header),
                "{request:?}"
            );
        }
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::SeqCst);
        // Wakes the listener.
        let _ = TcpStream::connect(&self.address);
    }
}

fn serve(
    mut stream: TcpStream,
    requests: &Mutex<Vec<Request>>,
    answer: &impl Fn(&Request, usize) -> Response,
) -> Option<()> {
    let request = read_request(&stream)?;
    let earlier = {
        let mut requests = requests.lock().unwrap();
        requests.push(request.clone());
        requests.len() - 1
    };
    let Response {
        status,
        body,
        headers,
        withheld,
    } = answer(&request, earlier);
    let length = body.len() + withheld;
    let head = format!(
        "HTTP/1.1 {status} Mock\r\nConnection: close\r\nContent-Length: {length}\r\n{headers}\r\n"
    );
    stream.write_all((head + &body).as_bytes()).ok()
}

fn read_request(stream: &TcpStream) -> Option<Request> {
    let mut reader = BufReader::new(stream);
    let mut lines = reader
        .by_ref()
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty());
    let first = lines.next()?;
    let headers = lines.collect::<Vec<_>>().join("\n");
    let length = headers
        .lines()
        .find_map(|line| line.strip_prefix("content-length: "));
    let mut body = String::new();
    reader
        .take(length.unwrap_or("0").parse().ok()?)
        .read_to_string(&mut body)
        .ok()?;
    let mut words = first.split(' ').map(str::to_owned);
    Some(Request {
        method: words.next()?,
        target: words.next()?,
        headers,
        body,
        received: Instant::now(),
    })
}

/// One exchange in HTTP/1.0, whose replies are never chunked.
pub fn forward(address: &str, method: &str, target: &str, body: &str) -> Response {
    let mut stream = TcpStream::connect(address).unwrap();
    let kind = if target.contains("/import") {
        "text/plain"
    } else {
        "application/x-www-form-urlencoded"
    };
    let head = format!(
        "{method} {target} HTTP/1.0\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    stream.write_all((head + body).as_bytes()).unwrap();
    let reply = std::io::read_to_string(stream).unwrap();
    let (head, body) = reply.split_once("\r\n\r\n").unwrap();
    Response::new(head.split(' ').nth(1).unwrap().parse().unwrap(), body)
}
