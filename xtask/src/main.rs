//! `cargo xtask web`: builds the site in `target/web/`.

mod serve;
mod unused_tables;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use liblzma::stream::{Check, Filters, LzmaOptions, Stream};
use liblzma::write::XzEncoder;

const USAGE: &str = "usage: cargo xtask web [--quick] [--serve] [--port N]
  --quick   build a larger and slower site in much less time, for working on it
  --serve   then show it on localhost";
const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    let mut words = std::env::args().skip(1);
    ensure!(words.next().as_deref() == Some("web"), "{USAGE}");
    let (mut is_quick, mut serves, mut port) = (false, false, 8000);
    while let Some(word) = words.next() {
        match &*word {
            "--quick" => is_quick = true,
            "--serve" => serves = true,
            "--port" => port = words.next().and_then(|it| it.parse().ok()).context(USAGE)?,
            _ => bail!("{USAGE}"),
        }
    }
    let xtask = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").context(USAGE)?);
    let root = xtask.parent().expect("xtask is in the project");
    let wasm = compile(root, if is_quick { "web-quick" } else { "web" })?;
    let generated = root.join("web/generated");
    bind(wasm, &generated, is_quick)?;
    compress(&generated.join("core_bg.wasm"), &generated.join("core.xz"), is_quick)?;
    compress(&root.join("roms/master.bin"), &generated.join("master.xz"), is_quick)?;
    bundle(&root.join("web"))?;
    let site = root.join("target/web");
    println!("The site is in {}, and sanmoku.html there is all of it in one file.", site.display());
    if serves { serve::serve(&site, port) } else { Ok(()) }
}

fn compile(root: &Path, profile: &str) -> Result<Vec<u8>> {
    // A folder of its own, since cargo would otherwise take `target/web` for the profile's.
    let folder = root.join("target/wasm");
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root).args(["rustc", "--locked", "--package", "sanmoku-web"]);
    cargo.args(["--target", TARGET, "--profile", profile, "--target-dir"]).arg(&folder);
    let output = folder.join(TARGET).join(profile);
    let map = output.join("sanmoku_web.map");
    cargo.arg("--").arg(format!("-Clink-arg=-Map={}", map.display()));
    // Panic messages name source files, and the site should not say where it was built.
    let home =
        std::env::var("CARGO_HOME").ok().or_else(|| Some(std::env::home_dir()?.to_str()?.into()));
    if let Some(home) = home {
        cargo.env("CARGO_ENCODED_RUSTFLAGS", format!("--remap-path-prefix={home}=~"));
    }
    run(&mut cargo)
        .with_context(|| format!("if the target is missing: rustup target add {TARGET}"))?;
    let mut wasm = std::fs::read(output.join("sanmoku_web.wasm"))?;
    unused_tables::blank(&mut wasm, &std::fs::read_to_string(map)?)?;
    Ok(wasm)
}

fn bind(wasm: Vec<u8>, folder: &Path, keeps_names: bool) -> Result<()> {
    wasm_bindgen_cli_support::Bindgen::new()
        .input_bytes("core", wasm)
        .out_name("core")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(!keeps_names)
        .remove_producers_section(true)
        .generate(folder)
}

/// xz makes the core a fifth smaller than gzip does, which the site needs to stay within its size.
fn compress(from: &Path, to: &Path, is_quick: bool) -> Result<()> {
    // The page's decoder sets aside a whole dictionary, so it is no larger than the core needs.
    const DICTIONARY: u32 = 4 << 20;
    let mut options = LzmaOptions::new_preset(if is_quick { 0 } else { 9 })?;
    options.dict_size(DICTIONARY).position_bits(0);
    let stream = Stream::new_stream_encoder(Filters::new().lzma2(&options), Check::Crc32)?;
    let mut encoder = XzEncoder::new_stream(Vec::new(), stream);
    encoder.write_all(&std::fs::read(from)?)?;
    Ok(std::fs::write(to, encoder.finish()?)?)
}

fn bundle(web: &Path) -> Result<()> {
    let npm = |words: &[&str]| {
        let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
        run(Command::new(program).current_dir(web).args(words))
            .context("the site needs Node 20 or later")
    };
    let changed = |file: &str| web.join(file).metadata().and_then(|it| it.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        npm(&["ci", "--no-audit", "--no-fund"])?;
    }
    npm(&["run", "--silent", "build"])
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed");
    Ok(())
}
