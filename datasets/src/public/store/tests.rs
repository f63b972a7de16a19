use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
};

use super::*;

const FILE: &str = "abc";

/// A manifest of the file `abc`, whose SHA-256 is the example in FIPS 180.
fn tiny() -> Manifest {
    let sha256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    Manifest { file: "tiny.csv", url: "", sha256, ..manifests()[0].clone() }
}

/// A store whose server, on loopback, answers every request with `reply`; and the store's cache.
fn serving(reply: String) -> (Store, tempfile::TempDir) {
    serving_in_turn(vec![reply])
}

/// As [`serving`], with each of `replies` in turn and then the first again.
fn serving_in_turn(replies: Vec<String>) -> (Store, tempfile::TempDir) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let cache = tempfile::tempdir().unwrap();
    let store = Store::default().cache(cache.path()).server(format!("http://{}", listener.local_addr().unwrap()));
    std::thread::spawn(move || {
        for (mut stream, reply) in listener.incoming().flatten().zip(replies.iter().cycle()) {
            BufReader::new(&stream).lines().map_while(|line| line.ok()).find(String::is_empty);
            stream.write_all(reply.as_bytes()).unwrap();
        }
    });
    (store, cache)
}

fn reply(status: &str, length: usize, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}")
}

fn busy(status: &str, seconds: u64) -> String {
    reply(&format!("{status}\r\nRetry-After: {seconds}"), 0, "")
}

#[test]
fn a_busy_server_is_asked_again_unless_its_wait_is_too_long() {
    let ready = reply("200 OK", 3, FILE);
    let replies = vec![busy("429 Too Many Requests", 0), busy("503 Service Unavailable", 0), ready.clone()];
    assert_eq!(serving_in_turn(replies).0.bytes(&tiny()).unwrap(), FILE.as_bytes());
    let (store, _cache) = serving_in_turn(vec![busy("429 Too Many Requests", 3600), ready]);
    assert!(store.bytes(&tiny()).unwrap_err().to_string().contains("429"));
}

#[test]
fn a_download_is_cached() {
    let (store, _cache) = serving(reply("200 OK", 3, FILE));
    std::assert_matches!(store.clone().offline(true).bytes(&tiny()), Err(Error::Unavailable { .. }));
    assert_eq!(store.bytes(&tiny()).unwrap(), FILE.as_bytes());
    assert_eq!(store.offline(true).bytes(&tiny()).unwrap(), FILE.as_bytes());
}

#[test]
fn a_bad_reply_is_refused_and_not_cached() {
    let replies = [
        (reply("200 OK", 3, "ab"), "failed"),
        (reply("200 OK", 3, "abd"), "SHA-256"),
        (reply("404 Not Found", 0, ""), "404"),
    ];
    for (reply, cause) in replies {
        let (store, cache) = serving(reply);
        let message = store.bytes(&tiny()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(cache.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_damaged_cache_is_mended_or_named() {
    let (store, cache) = serving(reply("200 OK", 3, FILE));
    let path = cache.path().join("tiny.csv");
    std::fs::write(&path, "ab").unwrap();
    std::assert_matches!(store.clone().offline(true).bytes(&tiny()), Err(Error::Checksum { .. }));
    assert_eq!(store.bytes(&tiny()).unwrap(), FILE.as_bytes());
    assert_eq!(std::fs::read_to_string(path).unwrap(), FILE);
}

#[test]
fn the_mirror_comes_first_and_is_checked() {
    let (store, _cache) = serving(reply("200 OK", 3, FILE));
    let mirror = tempfile::tempdir().unwrap();
    assert!(store.clone().mirror(mirror.path().join("absent")).bytes(&tiny()).is_ok());
    std::fs::write(mirror.path().join("tiny.csv"), "edited").unwrap();
    std::assert_matches!(store.mirror(mirror.path()).bytes(&tiny()), Err(Error::Checksum { .. }));
}

#[test]
fn with_no_public_file_the_defaults_are_synthetic_but_a_name_never_falls_back() {
    let (store, _cache) = serving(busy("503 Service Unavailable", 0));
    let defaults = store.defaults(&Roles::default()).unwrap();
    assert!(defaults.synthetic && defaults.datasets.iter().all(|dataset| dataset.synthetic));
    assert_eq!((defaults.datasets.len(), defaults.missing.len()), (4, 14));
    assert_eq!(defaults.missing.iter().filter(|error| error.to_string().contains("503")).count(), 14, "each is tried");
    std::assert_matches!(store.load("china"), Err(Error::Unavailable { .. }));
}
