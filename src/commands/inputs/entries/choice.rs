//! Which folders are learners', and which one listing in each is the entry.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::tree::{File, Folder, Node, folded, is_named_as_zip, last_name};
use super::{LeftOut, Omission};
use crate::games::Game;
use crate::lessons::Lesson;
use crate::{bundled, listing};

/// Teams exports what was handed in beside a folder of drafts, with these names.
const SUBMITTED: [&str; 4] =
    ["submitted files", "提出済みのファイル", "提出されたファイル", "送信済みファイル"];
const VERSION: [&str; 2] = ["version", "バージョン"];
const BACKUP_WORDS: [&str; 5] = ["old", "backup", "backups", "bak", "copy"];
const JAPANESE_BACKUP_WORDS: [&str; 3] = ["コピー", "バックアップ", "古い"];

/// The entries in what the user named, each with the name of its file or its learner's folder.
pub fn entries<'a>(
    root: &'a Node,
    game: Game,
    left_out: &mut Vec<LeftOut>,
) -> Vec<(String, &'a File)> {
    let mut chooser = Chooser { game, left_out, entries: Vec::new() };
    match root {
        Node::File(file) => chooser.add_file(file, ""),
        Node::Folder(zip) if zip.is_zip && zip.is_one_learners() && zip.folders().count() < 2 => {
            chooser.add_learner(zip, "");
        }
        Node::Folder(folder) => chooser.add_class(folder, ""),
    }
    chooser.entries
}

struct Chooser<'a, 'b> {
    game: Game,
    left_out: &'b mut Vec<LeftOut>,
    entries: Vec<(String, &'a File)>,
}

impl<'a> Chooser<'a, '_> {
    fn add_file(&mut self, file: &'a File, group: &str) {
        self.entries.push((format!("{group}{}", last_name(&file.path)), file));
    }

    /// `group` starts the name of each entry.
    fn add_class(&mut self, class: &'a Folder, group: &str) {
        let is_submitted = |folder: &&Folder| SUBMITTED.contains(&&*folded(folder.name()));
        let submitted = class.folders().find(is_submitted);
        // A zip often holds one folder, which holds the class.
        let wrapper = class.only_folder().filter(|only| !only.is_one_learners());
        for child in &class.children {
            match child {
                Node::File(file) => self.add_file(file, group),
                Node::Folder(folder) => match submitted.or(wrapper) {
                    Some(inner) if std::ptr::eq(inner, folder) => self.add_class(folder, group),
                    _ if submitted.is_some() => self.leave_out(&folder.path, Omission::Drafts),
                    _ if is_backup_word(folder.name()) => {
                        self.leave_out(&folder.path, Omission::Backup)
                    }
                    _ if folder.is_group() => {
                        self.add_class(folder, &format!("{group}{}/", folder.name()));
                    }
                    _ => self.add_learner(folder, group),
                },
            }
        }
    }

    fn add_learner(&mut self, folder: &'a Folder, group: &str) {
        let files = folder.listings();
        let merit = |file: &&&File| merit(file, &file.path[folder.path.len()..], self.game);
        let Some(&best) = files.iter().rev().max_by_key(merit) else {
            return self.leave_out(&folder.path, Omission::NoListing);
        };
        for other in files.into_iter().filter(|&other| !std::ptr::eq(other, best)) {
            self.leave_out(&other.path, Omission::Another(best.path.clone()));
        }
        self.entries.push((format!("{group}{}", folder.name()), best));
    }

    fn leave_out(&mut self, path: &str, why: Omission) {
        self.left_out.push(LeftOut { path: path.into(), why });
    }
}

impl Folder {
    fn name(&self) -> &str {
        let name = last_name(&self.path);
        match name.rfind(['.', '．']) {
            Some(dot @ 1..) if self.is_zip && is_named_as_zip(name) => &name[..dot],
            _ => name,
        }
    }

    fn folders(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|child| match child {
            Node::Folder(folder) => Some(folder),
            Node::File(_) => None,
        })
    }

    /// At any depth.
    fn listings(&self) -> Vec<&File> {
        let inside = self.children.iter().map(|child| match child {
            Node::File(file) => vec![file],
            Node::Folder(folder) => folder.listings(),
        });
        inside.flatten().collect()
    }

    /// The folders that hold its listings, if it has no player of its own.
    fn parts(&self) -> Vec<&Self> {
        let is_player = |child: &Node| matches!(child, Node::File(file) if file.facts.is_player);
        let has_own = self.has_progress || self.children.iter().any(is_player);
        self.folders().filter(|folder| !has_own && !folder.listings().is_empty()).collect()
    }

    fn only_folder(&self) -> Option<&Self> {
        let [only] = self.parts()[..] else { return None };
        Some(only)
    }

    fn is_one_learners(&self) -> bool {
        self.has_progress
            || self.listings().len() == 1
            || self.folders().any(|folder| version(folder.name()).is_some())
            || self.only_folder().is_some_and(Self::is_one_learners)
    }

    /// Whether it holds the folders of several learners, as one form of a school year does.
    fn is_group(&self) -> bool {
        let mut parts = self.parts();
        parts.retain(|part| version(part.name()).is_none() && !is_backup(part.name()));
        match parts[..] {
            [only] => only.is_group(),
            _ => parts.len() > 1,
        }
    }
}

/// How likely `file`, which is at `path` in a learner's folder, is to be what they meant to enter.
fn merit(file: &File, path: &str, game: Game) -> impl Ord + use<> {
    let name = folded(last_name(path));
    let is_lesson = name.starts_with("lesson");
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse::<u64>().ok());
    (
        !is_backup(path),
        path.split('/').filter_map(version).max(),
        name.split('.').next() == Some("player"),
        file.facts.is_player,
        file.facts.game.is_none_or(|own| own == game),
        !(is_lesson && is_starter(file)),
        file.facts.name.is_some(),
        // The lessons after the ladder are exercises, whose listings play at random until trained.
        (!is_lesson, !name.parse().is_ok_and(|lesson: Lesson| lesson > Lesson::LADDER)),
        Vec::from_iter(numbers),
        Reverse(path.matches('/').count()),
        name.ends_with(".bas"),
    )
}

fn is_backup_word(name: &str) -> bool {
    BACKUP_WORDS.iter().chain(&JAPANESE_BACKUP_WORDS).any(|&word| word == folded(name))
}

fn is_backup(path: &str) -> bool {
    let path = folded(path);
    path.split(|c: char| !c.is_ascii_alphabetic()).any(|word| BACKUP_WORDS.contains(&word))
        || JAPANESE_BACKUP_WORDS.iter().any(|word| path.contains(word))
}

/// The number of a folder such as `Version 2`, of which Teams makes one for each handing in.
fn version(name: &str) -> Option<u64> {
    let name = folded(name);
    VERSION.iter().find_map(|word| name.strip_prefix(word)?.trim().parse().ok())
}

/// Whether it is a lesson that was opened and never worked on.
fn is_starter(file: &File) -> bool {
    fn program(text: &[u8]) -> Option<String> {
        Some(listing::parse(text).ok()?.to_unicode())
    }
    // A class that has taken the course has thousands of lessons' files.
    static STARTERS: LazyLock<Vec<Option<String>>> = LazyLock::new(|| {
        let lessons = bundled::listings("lessons").into_iter();
        let starters = lessons.filter(|(name, _)| name.ends_with("-starter"));
        starters.map(|(_, text)| program(text)).collect()
    });
    STARTERS.contains(&program(&file.bytes))
}
