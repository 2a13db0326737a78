//! Where a trained listing goes.

use std::path::{Path, PathBuf};

use crate::cli::outputs::wrote;
use crate::cli::{Result, note};
use crate::commands::Notes;
use crate::host::Host;
use crate::i18n::{Message, msg};
use crate::native::Failure;
use crate::native::output::{self, Kind, Output};
use crate::players::PlayerName;
use crate::players::learning::{self, Pupil};
use crate::training::Keeper;

pub enum Destination {
    Nowhere,
    Stream(Output),
    File(Keeper),
}

impl Destination {
    /// Claims `path` for what `player` becomes. Games played `by_hand` took a person's time, so
    /// they never start again from nothing over an earlier pupil.
    pub fn claim(path: Option<PathBuf>, player: &PlayerName, by_hand: bool) -> Result<Self> {
        let Some(path) = path else {
            note(msg!(
                "Note: what it learns will not be saved. To keep it, add -o FILE.bas.",
                "お知らせ: 学んだことは保存されません。保存するには、-o ファイル.bas を付けてください。"
            ));
            return Ok(Self::Nowhere);
        };
        let (host, name) = (Host::usual(), path.display());
        let old = path.is_file().then(|| std::fs::read(&path).ok()).flatten().unwrap_or_default();
        let is_own =
            |own: &Path| own.is_file() && same_file::is_same_file(own, &path).unwrap_or(false);
        if learning::is_trained(&old) {
            if player.resolved(host).path().is_some_and(is_own) {
                output::unprotect(&path);
            } else if !learning::is_untouched(&old) {
                Err(msg!(
                    "-o would replace {name}, which has been edited since it was trained; give -o another name",
                    "{name} は、学習のあとで書きかえられているので、上書きできません。-o には別の名前を指定してください。"
                ))?;
            } else if by_hand {
                Err(msg!(
                    "{name} already holds a player that has learnt. To go on teaching that one, name it as the player; to start afresh, give -o another name",
                    "{name} には、もう学習したプレイヤーが入っています。続きを教えるには、プレイヤーの名前を {name} にしてください。はじめから教えるには、-o に別の名前を指定してください。"
                ))?;
            }
        }
        let output = Output::claim("-o", &path, Kind::Trained)?;
        Ok(if output.is_stream() {
            Self::Stream(output)
        } else {
            Self::File(Keeper::new(path, host))
        })
    }

    /// A file's keeper, for whoever saves again and again.
    pub fn take_keeper(&mut self) -> Option<Keeper> {
        match std::mem::replace(self, Self::Nowhere) {
            Self::File(keeper) => Some(keeper),
            other => {
                *self = other;
                None
            }
        }
    }

    /// Writes `pupil` if it has learnt from any `games`, and gives what is to be said about that.
    pub fn save(self, pupil: &Pupil, games: u64) -> Result<Notes> {
        match self {
            Self::Stream(output) if games > 0 => {
                output.write(pupil.listing().as_bytes()).map(|()| Notes::new())
            }
            Self::File(keeper) if games == 0 => Ok(saved(keeper.path(), games)),
            Self::File(mut keeper) => match keeper.save(pupil, Host::usual()) {
                Ok(news) => Ok(news.into_iter().chain(saved(keeper.path(), games)).collect()),
                Err(error) => Err(rescue(pupil, error.into())),
            },
            Self::Stream(_) | Self::Nowhere => Ok(Notes::new()),
        }
    }
}

/// What is said of the file at `path` after so many `games`.
pub fn saved(path: &Path, games: u64) -> Notes {
    vec![match games {
        0 => msg!(
            "Nothing was learnt, so {path} was not written.",
            "何も学んでいないので、{path} には書きこみませんでした。",
            path = path.display()
        ),
        _ => wrote(path),
    }]
}

/// `failure` to write `pupil`, with its listing, which would otherwise be lost.
pub fn rescue(pupil: &Pupil, failure: Failure) -> Failure {
    let intro = msg!(
        "Here is the listing, to be copied into a file:",
        "学んだことの入ったプログラムは、次のとおりです。ファイルにコピーしてください。"
    );
    let message = Message::lines([failure.message, intro, Message::verbatim(pupil.listing())]);
    Failure { message, ..failure }
}
