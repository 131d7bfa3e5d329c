//! Downloads the text model, and takes nothing but the pinned bytes.

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use sha2::{Digest, Sha256};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use super::scripts::{Pinned, Script};
use crate::Error;

const HUB: &str = "https://huggingface.co";
const ANSWER_TIME: Duration = Duration::from_secs(30);
const DOWNLOAD_TIME: Duration = Duration::from_secs(15 * 60);

impl Pinned {
    fn is(&self, content: &[u8]) -> bool {
        format!("{:x}", Sha256::digest(content)) == self.sha256
    }
}

/// Fills `folder` from Hugging Face, or from `HF_ENDPOINT`. `progress` is told the bytes done, and in all.
pub fn fetch_text_model(folder: &Path, script: &Script, progress: impl FnMut(u64, u64)) -> Result<(), Error> {
    let hub = std::env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty());
    let hub = hub.as_deref().unwrap_or(HUB).trim_end_matches('/');
    let source = format!("{hub}/PaddlePaddle/{}/resolve/{}", script.repository, script.revision);
    fetch(&source, &script.files, &script.folder_in(folder), progress)
}

fn fetch(
    source: &str,
    files: &[Pinned],
    folder: &Path,
    mut progress: impl FnMut(u64, u64),
) -> Result<(), Error> {
    std::fs::create_dir_all(folder).map_err(|cause| Error::Folder { path: folder.into(), cause })?;
    let (mut done, total) = (0, files.iter().map(|file| file.bytes).sum());
    for file in files {
        let path = folder.join(file.name);
        if !std::fs::read(&path).is_ok_and(|content| file.is(&content)) {
            let url = format!("{source}/{}", file.name);
            let content = download(&url, file, |bytes| progress(done + bytes, total))
                .map_err(|cause| Error::Download { url, cause: cause.to_string() })?;
            screen::replace_file(&path, &content)?;
        }
        done += file.bytes;
        progress(done, total);
    }
    Ok(())
}

fn download(
    url: &str,
    file: &Pinned,
    mut progress: impl FnMut(u64),
) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    #[allow(deprecated, reason = "adb_client needs ring, and one crypto library is enough")]
    let ring = rustls::crypto::ring::default_provider().into();
    let tls =
        TlsConfig::builder().unversioned_rustls_crypto_provider(ring).root_certs(RootCerts::PlatformVerifier);
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .timeout_connect(Some(ANSWER_TIME))
        .timeout_recv_response(Some(ANSWER_TIME))
        .timeout_recv_body(Some(DOWNLOAD_TIME))
        .timeout_global(Some(DOWNLOAD_TIME));
    let mut body = config.build().new_agent().get(url).call()?.into_body().into_reader().take(file.bytes + 1);
    let mut content = Vec::new();
    while body.by_ref().take(1 << 16).read_to_end(&mut content)? > 0 {
        progress(file.bytes.min(content.len() as u64));
    }
    if file.is(&content) { Ok(content) } else { Err("what came is not the file that was expected".into()) }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;
    use std::thread::JoinHandle;

    use super::*;

    const ABC: [Pinned; 1] = [Pinned {
        name: "model",
        bytes: 3,
        sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    }];

    /// A hub that gives these answers in turn, and then tells what it was asked.
    fn hub(answers: &'static [&str]) -> (String, JoinHandle<Vec<String>>) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/main", listener.local_addr().unwrap());
        let answer = move |answer: &&str| {
            let (mut stream, _) = listener.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            stream.write_all(format!("HTTP/1.1 {answer}").as_bytes()).unwrap();
            request[0].clone()
        };
        (address, std::thread::spawn(move || answers.iter().map(answer).collect()))
    }

    #[test]
    fn a_file_is_fetched_through_a_redirect_and_only_once() {
        let (folder, mut told) = (tempfile::tempdir().unwrap(), vec![]);
        let (address, asked) = hub(&[
            "302 Found\r\nLocation: /store\r\nConnection: close\r\nContent-Length: 0\r\n\r\n",
            "200 OK\r\nContent-Length: 3\r\n\r\nabc",
        ]);
        let folder = folder.path().join("new");
        for _ in 0..2 {
            fetch(&address, &ABC, &folder, |done, total| told.push((done, total))).unwrap();
        }
        assert_eq!(std::fs::read(folder.join("model")).unwrap(), b"abc");
        assert_eq!(told.last(), Some(&(3, 3)));
        assert_eq!(asked.join().unwrap(), ["GET /main/model HTTP/1.1", "GET /store HTTP/1.1"]);
    }

    #[test]
    fn a_wrong_long_cut_or_refused_file_replaces_nothing() {
        const ANSWERS: &[&str] = &[
            "200 OK\r\nContent-Length: 3\r\n\r\nabd",
            "200 OK\r\nContent-Length: 9000000000\r\n\r\nabcabc",
            "200 OK\r\nContent-Length: 3\r\n\r\nab",
            "403 Forbidden\r\nContent-Length: 0\r\n\r\n",
        ];
        let (folder, (address, _)) = (tempfile::tempdir().unwrap(), hub(ANSWERS));
        std::fs::write(folder.path().join("model"), "old").unwrap();
        for answer in ANSWERS {
            let error = fetch(&address, &ABC, folder.path(), |_, _| ()).unwrap_err();
            assert!(matches!(error, Error::Download { .. }), "{answer}: {error}");
            assert_eq!(std::fs::read(folder.path().join("model")).unwrap(), b"old");
        }
    }
}
