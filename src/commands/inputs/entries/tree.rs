//! Folders and zips as one tree in memory, which holds only what may be a listing.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::{LeftOut, Omission};
use crate::games::Game;
use crate::host::{FileKind, Host, LARGEST_FILE};
use crate::i18n::Localize;
use crate::lessons::PROGRESS_FILE;
use crate::listing::{self, decode_text};
use crate::sorting::Arrange;
use crate::text::printable;

/// The most bytes of one zip, and of all that is read or unpacked for one class.
pub const MOST_BYTES: usize = 64 << 20;
/// The most files and folders in one class.
pub const MOST_FILES: usize = 20_000;
/// The most folders and zips inside one another. It also ends a ring of links.
pub const DEEPEST: usize = 12;

const SYSTEM_FILES: [&str; 4] = ["__macosx", "thumbs.db", "desktop.ini", "$recycle.bin"];
/// What editors, and the course, put after the ending of a copy that they keep.
const BACKUP_ENDINGS: [&str; 8] =
    ["old", "bak", "backup", "orig", "swp", "tmp", "other", "autosave"];

pub enum Node {
    File(File),
    Folder(Folder),
}

pub struct File {
    pub path: String,
    pub bytes: Vec<u8>,
    pub facts: Facts,
    pub on_disk: Option<PathBuf>,
}

/// What a listing says of itself.
#[derive(Default)]
pub struct Facts {
    pub name: Option<String>,
    pub game: Option<Game>,
    pub is_player: bool,
}

#[derive(Default)]
pub struct Folder {
    pub path: String,
    pub is_zip: bool,
    /// Whether it is where somebody took the course.
    pub has_progress: bool,
    pub children: Vec<Node>,
}

impl File {
    /// One that was named by itself.
    pub fn given(path: &Path, bytes: Vec<u8>) -> Self {
        Self::new(readable(path), bytes, Some(path.into()))
    }

    fn new(path: String, bytes: Vec<u8>, on_disk: Option<PathBuf>) -> Self {
        let (name, game) = listing::parse(&bytes).map_or((None, None), |it| (it.name(), it.game()));
        // This looks at the text, since a player with a mistake in it is still a player.
        let sets_answer = |row: &str| {
            let code = row.split('\'').next().unwrap_or_default();
            folded(code).replace(' ', "").contains("m=") || folded(code).contains("let m")
        };
        let is_player = decode_text(&bytes).lines().any(sets_answer);
        Self { path, bytes, facts: Facts { name, game, is_player }, on_disk }
    }
}

/// `path` as people read it, whichever system made its names.
pub fn readable(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    // Each name by itself, since a folder and what was unpacked into it may differ in encoding.
    let names = Vec::from_iter(bytes.split(|&byte| byte == b'/').map(decoded_name));
    names.join("/").replace(std::path::MAIN_SEPARATOR, "/")
}

/// Japanese Windows writes names in Shift_JIS, and macOS takes the marks off kana.
pub fn decoded_name(name: &[u8]) -> String {
    printable(&decode_text(name)).nfc().collect()
}

pub fn last_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// `text` with no differences of case or width.
pub fn folded(text: &str) -> String {
    text.nfkc().flat_map(char::to_lowercase).collect()
}

pub fn is_named_as_zip(name: &str) -> bool {
    folded(name).ends_with(".zip")
}

pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || SYSTEM_FILES.contains(&&*folded(name))
}

/// What a file's name makes of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guess {
    Listing,
    Zip,
    /// Its ending is missing or mangled, so its contents decide.
    Unknown,
}

/// An error is a file that is not worth reading. That keeps an earlier report in the folder from
/// being taken for an input, which could not be written again.
pub fn guess(name: &str) -> Result<Guess, Omission> {
    let plain = folded(name);
    let ending = plain.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_ending = ending.len() <= 5
        && ending.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && ending.bytes().any(|byte| byte.is_ascii_alphabetic());
    let is_backup = plain.ends_with('~')
        || BACKUP_ENDINGS.contains(&ending.trim_end_matches(|c: char| c.is_ascii_digit()));
    match ending {
        _ if is_hidden(name) => Err(Omission::Hidden),
        _ if plain == PROGRESS_FILE => Err(Omission::Progress),
        "bas" => Ok(Guess::Listing),
        "zip" => Ok(Guess::Zip),
        _ if plain.starts_with("readme") => Err(Omission::NotListing),
        "txt" => Ok(Guess::Listing),
        _ if is_backup => Err(Omission::Backup),
        _ if is_ending && !plain.contains(".bas") => Err(Omission::OtherEnding),
        _ => Ok(Guess::Unknown),
    }
}

pub struct Reader {
    host: Host,
    pub left_out: Vec<LeftOut>,
    pub(super) files_left: usize,
    pub(super) bytes_left: usize,
}

impl Reader {
    pub fn new(host: Host) -> Self {
        Self { host, left_out: Vec::new(), files_left: MOST_FILES, bytes_left: MOST_BYTES }
    }

    /// A folder or a zip that the user named.
    pub fn root(&mut self, on_disk: &Path) -> Result<Node, LeftOut> {
        let path = readable(on_disk).trim_end_matches('/').to_owned();
        let node = match self.host.is_folder(on_disk) {
            true => self.folder(on_disk, &path, 0).map(Node::Folder),
            false => self.file(on_disk, &path, 0),
        };
        node.map_err(|why| LeftOut { path, why })
    }

    fn folder(&mut self, on_disk: &Path, path: &str, depth: usize) -> Result<Folder, Omission> {
        if depth > DEEPEST {
            return Err(Omission::TooDeep);
        }
        let inside = self.host.list(on_disk).map_err(|it| Omission::Unreadable(it.localize()))?;
        self.files_left =
            self.files_left.checked_sub(inside.len()).ok_or(Omission::TooManyFiles)?;
        let name_of = |child: &Path| readable(Path::new(child.file_name().unwrap_or_default()));
        let mut inside = Vec::from_iter(inside.iter().enumerate().map(|(place, child)| {
            (place, child, name_of(child), self.host.metadata(child).map(|it| it.kind))
        }));
        // Plain files are read first, so that no huge folder or zip beside them can use up the limits.
        inside.arrange_by_key(|(.., name, kind)| {
            *kind != Some(FileKind::File) || is_named_as_zip(name)
        });
        let (mut folder, mut children) =
            (Folder { path: path.into(), ..Folder::default() }, vec![]);
        for (place, child, name, kind) in inside {
            let path = format!("{path}/{name}");
            let node = match kind {
                _ if is_hidden(&name) => Err(Omission::Hidden),
                Some(FileKind::Folder) => self.folder(child, &path, depth + 1).map(Node::Folder),
                Some(FileKind::File) => self.file(child, &path, depth + 1),
                _ => Err(Omission::NotFile),
            };
            children.extend(self.kept(node, path, &mut folder).map(|node| (place, node)));
        }
        children.arrange_by_key(|&(place, _)| place);
        Ok(Folder { children: children.into_iter().map(|(_, node)| node).collect(), ..folder })
    }

    fn file(&mut self, on_disk: &Path, path: &str, depth: usize) -> Result<Node, Omission> {
        let guess = if depth == 0 { Guess::Zip } else { guess(last_name(path))? };
        let size = self.host.metadata(on_disk).map_or(0, |it| it.size);
        let most = match guess {
            Guess::Zip if size > MOST_BYTES as u64 => return Err(Omission::ZipTooLarge),
            Guess::Zip => MOST_BYTES,
            Guess::Unknown if size > LARGEST_FILE as u64 => return Err(Omission::TooLarge),
            // One byte too many makes it an entry that forfeits, and says why.
            _ => {
                self.spend(size.min(LARGEST_FILE as u64))?;
                LARGEST_FILE + 1
            }
        };
        let bytes =
            self.host.read(on_disk, most).map_err(|it| Omission::Unreadable(it.localize()))?;
        self.node(guess, path, bytes, Some(on_disk.into()), depth)
    }

    pub(super) fn spend(&mut self, bytes: u64) -> Result<(), Omission> {
        let left = usize::try_from(bytes).ok().and_then(|bytes| self.bytes_left.checked_sub(bytes));
        self.bytes_left = left.ok_or(Omission::TooManyBytes)?;
        Ok(())
    }

    pub(super) fn node(
        &mut self,
        guess: Guess,
        path: &str,
        bytes: Vec<u8>,
        on_disk: Option<PathBuf>,
        depth: usize,
    ) -> Result<Node, Omission> {
        if guess == Guess::Zip {
            return self.zip(path, &bytes, depth).map(Node::Folder);
        }
        let file = File::new(path.into(), bytes, on_disk);
        if guess == Guess::Unknown {
            let is_named_so = folded(last_name(path)).contains(".bas");
            match listing::parse(&file.bytes) {
                Err(problem) if problem.place.is_none() && is_named_so => {
                    return Err(Omission::Unreadable(problem.localize()));
                }
                Err(problem) if problem.place.is_none() => return Err(Omission::NotListing),
                _ if !file.facts.is_player && !is_named_so => return Err(Omission::NotListing),
                _ => {}
            }
        }
        Ok(Node::File(file))
    }

    /// `node`, which is at `path` in `folder`, or else a note of why it is left out.
    pub(super) fn kept(
        &mut self,
        node: Result<Node, Omission>,
        path: String,
        folder: &mut Folder,
    ) -> Option<Node> {
        folder.has_progress |= matches!(node, Err(Omission::Progress));
        node.map_err(|why| self.left_out.push(LeftOut { path, why })).ok()
    }
}
