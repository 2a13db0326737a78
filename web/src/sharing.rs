//! Links: our own, and those of IchigoJam web and OneFiveCrowd.
//!
//! One of ours ends in `#/link/FORMAT/KIND/DATA`. In format 1, `DATA` is unpadded base64url of a zlib
//! stream, whose checksum shows any damage. The stream holds one line and then the rest: a name and
//! a listing's file, or a board and a record.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use sanmoku::internals::games::{Position, Record, parse_boards};
use sanmoku::internals::i18n::{Localize, Message, msg};
use sanmoku::internals::listing;
use sanmoku::internals::machine::{Capacity, Program};
use sanmoku::internals::text::printable;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{Result, to_json};

const FORMAT: u32 = 1;
/// The most characters in a link, and the most bytes that one may unpack to.
const LARGEST: usize = 64 << 10;
/// What `encodeURIComponent` escapes, and brackets, which chat programs take for a link's end.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Contents {
    Program(SharedListing),
    Player(SharedListing),
    Board { board: Position },
    Game { board: Position, record: String },
}

#[derive(Serialize)]
struct SharedListing {
    name: String,
    file: Vec<u8>,
    /// For showing.
    text: String,
}

enum LinkError {
    NotALink,
    Damaged,
    TooLarge,
    Newer(u32),
}

impl Localize for LinkError {
    fn localize(&self) -> Message {
        match self {
            Self::NotALink => msg!(
                "There is nothing at this address. A link from sanmoku, IchigoJam web or OneFiveCrowd has its contents after a #.",
                "このアドレスには何もありません。sanmoku、IchigoJam web、OneFiveCrowd のリンクは、# のあとに中身が入っています。"
            ),
            Self::Damaged => msg!(
                "This link is damaged. Its end may have been cut off when it was copied, so ask for it again.",
                "このリンクはこわれています。コピーしたときに、後ろが切れたのかもしれません。もう一度送ってもらってください。"
            ),
            Self::TooLarge => msg!(
                "This is too large for a link, which holds 64 KB at most.",
                "大きすぎます。リンクに入るのは 64 KB までです。"
            ),
            Self::Newer(format) => msg!(
                "A newer sanmoku made this link, in format {format}. Go online and reload the page.",
                "このリンクは、新しい sanmoku で作られています (形式 {format})。インターネットにつないで、ページを読みこみ直してください。"
            ),
        }
    }
}

/// The end of one of our links, from its `#`.
#[wasm_bindgen]
pub fn write_link(kind: &str, first_line: &str, rest: &[u8]) -> Result<String> {
    let contents = [printable(first_line).as_bytes(), b"\n", rest].concat();
    let data = BASE64.encode(miniz_oxide::deflate::compress_to_vec_zlib(&contents, 10));
    let link = format!("#/link/{FORMAT}/{kind}/{data}");
    if contents.len().max(link.len()) > LARGEST {
        return Err(LinkError::TooLarge.into());
    }
    Ok(link)
}

#[wasm_bindgen]
pub fn ichigojam_web_link(file: &[u8]) -> Result<String> {
    let text = listing::parse(file)?.to_unicode();
    Ok(format!("https://ichigojam.github.io/web/#{}", utf8_percent_encode(&text, ESCAPED)))
}

#[wasm_bindgen]
pub fn onefivecrowd_link(file: &[u8]) -> Result<String> {
    let image = listing::parse(file)?.program_bytes(Capacity::STANDARD)?;
    let used = image.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    Ok(format!("https://onefivecrowd.mikecat.work/#prg={}", BASE64.encode(&image[..used])))
}

/// What a link of any of the three kinds holds.
#[wasm_bindgen]
pub fn read_link(link: &str) -> Result<String> {
    // A browser writes a byte of Japanese text as three characters.
    if link.len() > 3 * LARGEST {
        return Err(LinkError::TooLarge.into());
    }
    let (_, fragment) = link.trim().split_once('#').ok_or(LinkError::NotALink)?;
    let is_onefivecrowd =
        fragment.split('&').any(|it| it.starts_with("prg=") || it.starts_with("text="));
    let contents = match fragment.strip_prefix("/link/") {
        Some(ours) => read_ours(ours)?,
        None if fragment.is_empty() || fragment.starts_with('/') => Err(LinkError::NotALink)?,
        None if is_onefivecrowd => Contents::Program(shared("", read_onefivecrowd(fragment)?)?),
        None => Contents::Program(shared("", percent_decode_str(fragment).collect())?),
    };
    Ok(to_json(&contents))
}

fn read_ours(path: &str) -> Result<Contents> {
    let [format, kind, data] = path.splitn(3, '/').collect::<Vec<_>>()[..] else {
        return Err(LinkError::Damaged.into());
    };
    match format.parse() {
        Ok(FORMAT) => {}
        Ok(format) if format > FORMAT => Err(LinkError::Newer(format))?,
        _ => Err(LinkError::Damaged)?,
    }
    let contents =
        decompress_to_vec_zlib_with_limit(&decoded(data)?, LARGEST).map_err(|error| {
            if error.status == TINFLStatus::HasMoreOutput {
                LinkError::TooLarge
            } else {
                LinkError::Damaged
            }
        })?;
    let end = contents.iter().position(|&byte| byte == b'\n').ok_or(LinkError::Damaged)?;
    let (first_line, rest) = (String::from_utf8_lossy(&contents[..end]), &contents[end + 1..]);
    Ok(match kind {
        "program" => Contents::Program(shared(&first_line, rest.into())?),
        "player" => Contents::Player(shared(&first_line, rest.into())?),
        "board" => Contents::Board { board: parse_boards(&first_line)?[0] },
        "game" => {
            let board = parse_boards(&first_line)?[0];
            let record = Record::parse(board, &String::from_utf8_lossy(rest))?;
            Contents::Game { board, record: record.to_string() }
        }
        _ => Err(LinkError::Damaged)?,
    })
}

/// `prg` is the program's memory, and `text` is typed after that has been loaded.
fn read_onefivecrowd(fragment: &str) -> Result<Vec<u8>> {
    let field = |name| fragment.split('&').find_map(|it| it.strip_prefix(name)).unwrap_or_default();
    let mut program = Program::new(Capacity::LARGEST);
    program.replace(&decoded(field("prg="))?).map_err(|_| LinkError::TooLarge)?;
    let plain = listing::to_text(program.bytes());
    let again = listing::parse(plain.as_bytes()).and_then(|it| it.program_bytes(Capacity::LARGEST));
    // Only a slot's form is sure to keep every byte of a program that holds data.
    let is_exact = again.is_ok_and(|bytes| bytes == program.bytes());
    let text = if is_exact { plain } else { listing::to_slot_text(program.bytes()) };
    Ok(text.bytes().chain(percent_decode_str(field("text="))).collect())
}

/// Mail programs break long lines, and people end a sentence straight after a link.
fn decoded(data: &str) -> Result<Vec<u8>> {
    let data: String = percent_decode_str(data).decode_utf8_lossy().split_whitespace().collect();
    let data = data.trim_end_matches(['=', '.', ',', ')', '>', '。', '」', '）']);
    Ok(BASE64.decode(data).map_err(|_| LinkError::Damaged)?)
}

fn shared(name: &str, file: Vec<u8>) -> Result<SharedListing> {
    let text = listing::parse(&file)?.to_unicode();
    Ok(SharedListing { name: printable(name), file, text })
}
