//! Why a program could not be saved or loaded, where the machine can only say `File error`.

use std::path::PathBuf;

use super::disk::LONGEST_NAME;
use crate::host::FileError;
use crate::i18n::{HAS_FLAGS, Localize, Message, msg};
use crate::listing::Problem;
use crate::machine::FileId;

#[derive(Debug)]
pub enum DiskError {
    /// The system has no data folder, and the user named no other.
    NoDisk,
    NoSuchSlot(u8),
    BadName(String),
    File(FileError),
    Listing(PathBuf, Problem),
    /// The program is too large for this machine.
    NeedsMemory {
        kilobytes: usize,
    },
}

impl From<FileError> for DiskError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl Localize for DiskError {
    fn localize(&self) -> Message {
        match self {
            Self::NoDisk => msg!(
                "there is no data folder; name one with --disk",
                "保存するフォルダーがありません。--disk で指定してください"
            ),
            Self::NoSuchSlot(slot) => msg!(
                "there is no slot {slot}: the last is {last}",
                "スロット {slot} はありません。使えるのは {last} までです",
                last = FileId::LAST_SLOT
            ),
            Self::BadName(name) => msg!(
                "\"{name}\" cannot name a file: use up to {LONGEST_NAME} letters, digits, kana, \
                 spaces, `-`, `_` and `.`, starting with a letter or digit",
                "「{name}」はファイルの名前にできません。英字か数字で始めて、英字、数字、カナ、\
                 空白、`-`、`_`、`.` で {LONGEST_NAME} 文字までにしてください"
            ),
            Self::File(error) => error.localize(),
            Self::Listing(path, problem) => msg!(
                "cannot load {path}: {problem}",
                "{path} を読みこめません: {problem}",
                path = path.display(),
                problem = problem.localize()
            ),
            Self::NeedsMemory { kilobytes } => match HAS_FLAGS {
                true => msg!(
                    "that program needs --memory {kilobytes}K",
                    "そのプログラムは大きいので、--memory {kilobytes}K が必要です"
                ),
                false => msg!(
                    "that program needs {kilobytes}K of memory",
                    "そのプログラムは大きいので、{kilobytes}K のメモリーが必要です"
                ),
            },
        }
    }
}
