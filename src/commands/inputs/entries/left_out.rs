//! What was handed in but is no entry, and why.

use std::collections::HashMap;

use serde::{Serialize, Serializer};

use super::tree::{DEEPEST, MOST_BYTES, MOST_FILES};
use crate::i18n::{Localize, Message, msg};
use crate::report::Block;
use crate::sorting::Arrange;
use crate::text::grouped;

/// A file, or a folder or zip with all that is in it.
#[derive(Clone, Debug, Serialize)]
pub struct LeftOut {
    pub path: String,
    #[serde(flatten)]
    pub why: Omission,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Omission {
    Hidden,
    Progress,
    Backup,
    OtherEnding,
    NotListing,
    /// A link in a zip, a link that leads nowhere, a pipe or a device.
    NotFile,
    /// The listing at this path is the same learner's entry.
    Another(String),
    NoListing,
    Drafts,
    NamedTwice,
    Unreadable(Message),
    Damaged,
    Password,
    Compression,
    TooLarge,
    ZipTooLarge,
    TooManyFiles,
    TooManyBytes,
    TooDeep,
}

impl Localize for LeftOut {
    fn localize(&self) -> Message {
        self.why.localize().about(&self.path)
    }
}

impl Omission {
    /// Its name in JSON.
    fn key(&self) -> &'static str {
        match self {
            Self::Hidden => "hidden",
            Self::Progress | Self::OtherEnding | Self::NotListing | Self::NotFile => {
                "not_a_listing"
            }
            Self::Backup | Self::Drafts => "backup",
            Self::Another(_) => "not_chosen",
            Self::NoListing => "no_listing",
            Self::NamedTwice => "named_twice",
            Self::Unreadable(_) | Self::Damaged | Self::Password | Self::Compression => {
                "unreadable"
            }
            Self::TooLarge
            | Self::ZipTooLarge
            | Self::TooManyFiles
            | Self::TooManyBytes
            | Self::TooDeep => "limit",
        }
    }
}

impl Serialize for Omission {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("reason", self.key()), ("detail", self.localize().english())])
    }
}

impl Localize for Omission {
    fn localize(&self) -> Message {
        let megabytes = MOST_BYTES >> 20;
        match self {
            Self::Hidden => msg!(
                "Hidden files, and those that a computer makes for itself, are no entries.",
                "かくしファイルや、コンピューターが自分のために作ったファイルは、出場しません。"
            ),
            Self::Progress => msg!(
                "A record of progress in the course is no entry.",
                "レッスンの進み具合の記録は、出場しません。"
            ),
            Self::Backup => {
                msg!("A backup copy is no entry.", "バックアップは、出場しません。")
            }
            Self::OtherEnding => msg!(
                "The ending is not that of a listing. To enter one, save it as plain text with the ending .bas.",
                "プログラムのファイルの名前ではありません。出場させるには、文字だけのファイルにして、名前の終わりを .bas にしてください。"
            ),
            Self::NotListing => msg!(
                "It does not look like a player. If it is one, give it the ending .bas.",
                "プレイヤーのプログラムではないようです。出場させるには、名前の終わりを .bas にしてください。"
            ),
            Self::NotFile => msg!(
                "It is a link, or something else that cannot be read as a file.",
                "リンクなど、ファイルとして読めないものです。"
            ),
            Self::Another(entry) => msg!(
                "A learner has one entry, and {entry} was chosen. To enter another, name it player.bas.",
                "出場できるのは 1 人 1 つなので、{entry} を選びました。ほかのものにするには、その名前を player.bas にしてください。"
            ),
            Self::NoListing => {
                msg!("There is no listing in it.", "中にプログラムがありません。")
            }
            Self::Drafts => msg!(
                "Only the folder of submitted files is used.",
                "使うのは、提出されたファイルのフォルダーだけです。"
            ),
            Self::NamedTwice => msg!(
                "It is named twice, and plays once.",
                "2 回書いてありますが、1 人として出場します。"
            ),
            Self::Unreadable(why) => msg!("It cannot be read: {why}", "読めません: {why}", why),
            Self::Damaged => msg!(
                "The zip is damaged or incomplete. Download it or make it again.",
                "zip がこわれているか、とちゅうで切れています。もう一度ダウンロードするか、作り直してください。"
            ),
            Self::Password => msg!(
                "It is locked with a password. Unpack the zip first.",
                "パスワードがかかっています。先に zip から取り出してください。"
            ),
            Self::Compression => msg!(
                "It is packed in an unusual way. Unpack the zip first.",
                "めずらしい方法で zip に入れてあります。先に zip から取り出してください。"
            ),
            Self::TooLarge => msg!(
                "It is over 1 MB, which is too large for a listing.",
                "1 MB より大きいので、プログラムとしては読めません。"
            ),
            Self::ZipTooLarge => msg!(
                "The zip is over {megabytes} MB. Unpack it first.",
                "zip が {megabytes} MB より大きいので、読めません。先に中身を取り出してください。"
            ),
            Self::TooManyFiles => msg!(
                "With it the class would have over {most} files and folders.",
                "ファイルとフォルダーが全部で {most} 個をこえるので、読めません。",
                most = grouped(MOST_FILES as u64)
            ),
            Self::TooManyBytes => msg!(
                "With it the class would come to over {megabytes} MB once unpacked.",
                "中身が全部で {megabytes} MB をこえるので、読めません。"
            ),
            Self::TooDeep => msg!(
                "It has folders or zips over {DEEPEST} deep, or a path that is too long.",
                "フォルダーや zip が {DEEPEST} 重より深いか、名前が長すぎるので、読めません。"
            ),
        }
    }
}

/// Each reason once, with the paths that it holds for. What may be a lost entry comes first.
pub fn section(left_out: &[LeftOut]) -> Vec<Block> {
    let mut sorted = Vec::from_iter(left_out);
    sorted.arrange_by_key(|it| match it.why {
        Omission::Another(_) => 1,
        Omission::Backup | Omission::Drafts | Omission::Progress | Omission::Hidden => 2,
        _ => 0,
    });
    let (mut groups, mut places) = (Vec::<(Message, Vec<String>)>::new(), HashMap::new());
    for LeftOut { path, why } in sorted {
        let why = why.localize();
        let place = *places.entry(why.english().to_owned()).or_insert(groups.len());
        if place == groups.len() {
            groups.push((why, Vec::new()));
        }
        groups[place].1.push(path.clone());
    }
    let heading =
        (!groups.is_empty()).then(|| Block::Heading(msg!("Left out", "使わなかったもの")));
    let lists = groups.into_iter().flat_map(|(why, paths)| [Block::Text(why), Block::Names(paths)]);
    heading.into_iter().chain(lists).collect()
}
