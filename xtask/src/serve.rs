//! Showing the site on this computer only.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub fn serve(site: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|cause| anyhow!("cannot use port {port} ({cause}); choose another with --port"))?;
    println!("Open http://localhost:{port}/ in a browser. Ctrl-C stops the server.");
    for request in server.incoming_requests() {
        let name = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let name = if name.is_empty() { "index.html" } else { name };
        // The site is one flat folder, so a name with a separator is never one of its files.
        let path =
            Some(site.join(name)).filter(|it| !name.contains(['/', '\\', ':']) && it.is_file());
        let kind = Header::from_bytes("Content-Type", media_type(name)).expect("it is ASCII");
        // A browser that has gone away is no reason to stop.
        _ = match path.and_then(|path| File::open(path).ok()) {
            Some(file) => request.respond(Response::from_file(file).with_header(kind)),
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("webmanifest") => "application/manifest+json",
        _ => "text/plain; charset=utf-8",
    }
}
