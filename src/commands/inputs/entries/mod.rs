//! The entries of a class, as they are really handed in: files, a folder for each learner, zips.
//!
//! `tree` reads it all into memory, `choice` picks one listing from each learner's folder, and
//! this module names them. `docs/arena.md` has the rules.

mod choice;
mod left_out;
mod tree;
mod zip;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::read_listing;
use crate::games::Game;
use crate::host::{FileError, Host};
use crate::i18n::{Localize, Message, msg};
use crate::listing;
use crate::players::{Entrant, Limits, PlayerError, PlayerName};
use crate::report::Block;
use crate::sorting::Arrange;
pub use left_out::{LeftOut, Omission};
use tree::{File, Node, Reader};

#[derive(Clone, Serialize)]
pub struct Entries {
    /// The game for which each learner's listing was chosen.
    pub game: Game,
    /// In the order of the paths given, and within each by path.
    pub entries: Vec<Entry>,
    pub left_out: Vec<LeftOut>,
    /// Each group names entries that are one program, apart from comments and layout.
    pub identical: Vec<Vec<String>>,
}

#[derive(Clone, Serialize)]
pub struct Entry {
    /// No other entry has it. It is the user's own text: make it safe before showing it.
    pub name: String,
    /// As people read it. It may lead into a zip.
    pub path: String,
    pub bytes: Vec<u8>,
    /// The one that its `GAME=` names.
    pub game: Option<Game>,
    /// Whether it seems to set `M`.
    pub is_player: bool,
    /// Which of the paths given it came from.
    #[serde(skip)]
    pub origin: usize,
    /// The path by which the host knows it, unless it is in a zip.
    #[serde(skip)]
    pub file: Option<PathBuf>,
}

impl Entry {
    pub fn load(&self, game: Game, limits: &Limits) -> Result<Entrant, PlayerError> {
        let name = PlayerName::file(self.file.as_deref().unwrap_or(Path::new(&self.path)));
        let entrant = Entrant::from_text(&name, &self.bytes, game, limits)?;
        Ok(if self.file.is_some() { entrant.with_origin(&name, limits) } else { entrant })
    }
}

/// One of the paths given cannot be used at all.
#[derive(Debug)]
pub enum EntriesError {
    File(FileError),
    Refused(LeftOut),
}

impl Localize for EntriesError {
    fn localize(&self) -> Message {
        match self {
            Self::File(error) => error.localize(),
            Self::Refused(left_out) => left_out.localize(),
        }
    }
}

/// Whether `path` is a folder or a zip, which stands for the entries in it.
pub fn is_class(path: &Path, host: Host) -> bool {
    host.is_folder(path) || tree::is_named_as_zip(&tree::readable(path)) && host.is_file(path)
}

/// Whether at least half of `games`, one for each listing, are tic-tac-toe. One stray entry must
/// not change the game for a whole class.
pub fn most_ask_for_tictactoe(games: &[Option<Game>]) -> bool {
    let asking = games.iter().filter(|&&game| game == Some(Game::TicTacToe)).count();
    asking > 0 && asking * 2 >= games.len()
}

impl Entries {
    /// The entries in `paths`, each of which is a folder, a zip or a listing. With no `game`, the
    /// entries choose it.
    pub fn gather(paths: &[PathBuf], game: Option<Game>, host: Host) -> Result<Self, EntriesError> {
        let mut reader = Reader::new(host);
        let mut roots = Vec::new();
        for path in paths {
            roots.push(match is_class(path, host) {
                true => reader.root(path).map_err(EntriesError::Refused)?,
                false => {
                    let bytes = read_listing(path, host).map_err(EntriesError::File)?;
                    Node::File(File::given(path, bytes))
                }
            });
        }
        Ok(Self::among(&roots, reader.left_out, game))
    }

    /// The same for a zip that is in no file.
    #[cfg(any(test, fuzzing))]
    pub fn in_zip(bytes: &[u8], host: Host) -> Result<Self, Omission> {
        let mut reader = Reader::new(host);
        let root = reader.zip("class.zip", bytes, 0)?;
        Ok(Self::among(&[Node::Folder(root)], reader.left_out, None))
    }

    fn among(roots: &[Node], unread: Vec<LeftOut>, game: Option<Game>) -> Self {
        let mut found = Self::chosen(roots, game.unwrap_or(Game::Reversi));
        let games = Vec::from_iter(found.entries.iter().map(|entry| entry.game));
        if game.is_none() && most_ask_for_tictactoe(&games) {
            found = Self::chosen(roots, Game::TicTacToe);
        }
        found.left_out.extend(unread);
        found.left_out.arrange_by(|a, b| a.path.cmp(&b.path));
        found.left_out.dedup_by(|a, b| a.path == b.path);
        found.find_identical();
        found
    }

    fn chosen(roots: &[Node], game: Game) -> Self {
        let (mut entries, mut left_out, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        let mut fallbacks = Vec::new();
        for (origin, root) in roots.iter().enumerate() {
            for (name, file) in choice::entries(root, game, &mut left_out) {
                let File { path, bytes, facts, on_disk, .. } = file;
                if !seen.insert((path, on_disk, bytes)) {
                    left_out.push(LeftOut { path: path.clone(), why: Omission::NamedTwice });
                    continue;
                }
                fallbacks.push(match &facts.name {
                    Some(own) => format!("{own} ({path})"),
                    None => path.clone(),
                });
                let (path, bytes, file) = (path.clone(), bytes.clone(), on_disk.clone());
                let name = facts.name.clone().unwrap_or(name);
                entries.push(Entry {
                    name,
                    path,
                    bytes,
                    game: facts.game,
                    is_player: facts.is_player,
                    origin,
                    file,
                });
            }
        }
        tell_apart(&mut entries, fallbacks);
        Self { game, entries, left_out, identical: Vec::new() }
    }

    fn find_identical(&mut self) {
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        for (index, Entry { bytes, .. }) in self.entries.iter().enumerate() {
            let essence = listing::parse(bytes).map_or_else(|_| bytes.clone(), |it| it.essence());
            if !essence.is_empty() {
                groups.entry(essence).or_default().push(index);
            }
        }
        let mut groups = Vec::from_iter(groups.into_values().filter(|group| group.len() > 1));
        groups.sort();
        let names =
            |group: &Vec<usize>| group.iter().map(|&it| self.entries[it].name.clone()).collect();
        self.identical = groups.iter().map(names).collect();
    }

    /// Gives a longer name to any entry that has the name of one of `others`.
    pub fn avoid_names(&mut self, others: &[String]) {
        for entry in self.entries.iter_mut().filter(|entry| others.contains(&entry.name)) {
            let longer = format!("{} ({})", entry.name, entry.path);
            let mentions = self.identical.iter_mut().flatten().filter(|it| **it == entry.name);
            mentions.for_each(|name| name.clone_from(&longer));
            entry.name = longer;
        }
    }

    /// The sections of a report that say which entries are identical, and what was left out.
    pub fn remarks(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        if !self.identical.is_empty() {
            blocks.push(Block::Heading(msg!("Identical entries", "同じプログラム")));
        }
        for group in &self.identical {
            let same = msg!(
                "These are the same program, apart from comments and layout:",
                "コメントや書き方のほかは、同じプログラムです。"
            );
            blocks.extend([Block::Text(same), Block::Names(group.clone())]);
        }
        blocks.extend(left_out::section(&self.left_out));
        blocks
    }
}

/// Namesakes get their `fallbacks`, and a number if that is not enough.
fn tell_apart(entries: &mut [Entry], fallbacks: Vec<String>) {
    let mut uses = HashMap::<String, usize>::new();
    entries.iter().for_each(|entry| *uses.entry(entry.name.clone()).or_default() += 1);
    let (mut taken, mut numbers) = (HashSet::new(), 2..);
    for (entry, fallback) in entries.iter_mut().zip(fallbacks) {
        let plain = if uses[&entry.name] > 1 { fallback } else { entry.name.clone() };
        entry.name.clone_from(&plain);
        while !taken.insert(entry.name.clone()) {
            entry.name = format!("{plain} ({})", numbers.next().expect("the numbers never end"));
        }
    }
}
