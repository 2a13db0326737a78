//! What can go wrong with a port, and with the board behind it.

use crate::i18n::{Localize, Message, msg};
use crate::storage::DiskError;

#[derive(Debug)]
pub enum TransferError {
    NoAnswer,
    /// Something talks, but it does not take commands.
    NotAtPrompt,
    WentSilent,
    Unplugged,
    Garbled,
    /// The command that the board would not carry out.
    Refused(String),
    NotSaved(u8),
    NoCopy(DiskError),
    Stopped,
}

impl Localize for TransferError {
    fn localize(&self) -> Message {
        match self {
            Self::NoAnswer => msg!(
                "No board answers. Check that it is switched on, and that its TXD and RXD go to the adapter's RXD and TXD. If a program is running, stop it with Esc.",
                "本物のマシンから返事がありません。電源が入っているか、マシンの TXD と RXD がアダプターの RXD と TXD につながっているかを確かめてください。プログラムが動いていたら、Esc で止めてください。"
            ),
            Self::NotAtPrompt => msg!(
                "Something answers, but not with the prompt. A program may be running that Esc does not stop, or this may be another device. Switch the board off and on, and try again.",
                "返事はありますが、命令を受けつけません。Esc では止まらないプログラムが動いているか、別の機械かもしれません。マシンの電源を入れ直して、もう一度ためしてください。"
            ),
            Self::WentSilent => msg!(
                "The board has stopped answering. Check its cable and its power, and try again.",
                "本物のマシンから返事が来なくなりました。ケーブルと電源を確かめて、もう一度ためしてください。"
            ),
            Self::Unplugged => msg!(
                "The port has gone: the cable may have been pulled out. Plug it in, and try again.",
                "ポートが使えなくなりました。ケーブルがぬけたのかもしれません。つなぎ直して、もう一度ためしてください。"
            ),
            Self::Garbled => msg!(
                "Too much is being damaged on the way. Check the cable and its GND wire, close any other program that uses the port, and try again.",
                "とちゅうでこわれる文字が多すぎます。ケーブルと GND の線を確かめ、同じポートを使うほかのアプリを閉じて、もう一度ためしてください。"
            ),
            Self::Refused(command) => msg!(
                "The board did not answer OK to {command}. Its firmware may be too old.",
                "本物のマシンが {command} に OK と答えません。マシンのバージョンが古いのかもしれません。"
            ),
            Self::NotSaved(slot) => msg!(
                "The program arrived, but slot {slot} did not keep it whole. A board has slots 0 to 3; those from 100 up need a memory cartridge.",
                "プログラムは届きましたが、スロット {slot} に正しく保存できませんでした。マシンのスロットは 0 から 3 までです。100 から先には、メモリーのカセットが必要です。"
            ),
            Self::NoCopy(why) => msg!(
                "What is on the board could not be copied to this computer, so it has not been replaced: {why}",
                "本物のマシンの中身をこのコンピューターにコピーできなかったので、上書きはしていません: {why}",
                why = why.localize()
            ),
            Self::Stopped => msg!("Stopped before the end.", "とちゅうで止めました。"),
        }
    }
}

/// Why a port cannot be opened.
#[derive(Debug)]
pub enum PortError {
    Missing,
    Busy,
    Forbidden,
    /// All that a browser can tell.
    #[cfg(feature = "internals")]
    BusyOrForbidden,
    /// In the system's own words.
    Other(String),
}

impl Localize for PortError {
    fn localize(&self) -> Message {
        match self {
            Self::Missing => msg!(
                "There is no such port. Check that the adapter is plugged in.",
                "そのポートはありません。アダプターがつながっているか確かめてください。"
            ),
            Self::Busy => msg!(
                "The port is busy. Close any other program or tab that uses it, and try again.",
                "そのポートは使用中です。同じポートを使っているアプリやタブを閉じて、もう一度ためしてください。"
            ),
            Self::Forbidden => msg!(
                "You do not have permission to use the port. On Linux, join the group dialout (uucp on Arch), and log in again.",
                "そのポートを使う許可がありません。Linux では、dialout グループ (Arch では uucp) に入ってから、ログインし直してください。"
            ),
            #[cfg(feature = "internals")]
            Self::BusyOrForbidden => msg!(
                "The port could not be opened. Check the cable, and close any other program or tab that uses the port. On Linux, you must be in the group dialout.",
                "ポートを開けませんでした。ケーブルを確かめて、同じポートを使っているアプリやタブを閉じてください。Linux では、dialout グループに入っている必要があります。"
            ),
            Self::Other(why) => msg!(
                "It cannot be opened as a serial port: {why}",
                "シリアルポートとして開けません: {why}"
            ),
        }
    }
}
