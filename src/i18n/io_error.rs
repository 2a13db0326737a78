//! The system's errors, which it words in English only.

use std::io::{self, ErrorKind};

use super::{Localize, Message, msg};

impl Localize for io::Error {
    fn localize(&self) -> Message {
        let code = self.raw_os_error().map(|code| format!(" (番号 {code})")).unwrap_or_default();
        let japanese = match self.kind() {
            ErrorKind::NotFound => "そのファイルやフォルダーは見つかりません",
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                "読み書きが許されていません"
            }
            ErrorKind::IsADirectory => "それはファイルではなく、フォルダーです",
            ErrorKind::NotADirectory => "それはフォルダーではありません",
            ErrorKind::AlreadyExists => "同じ名前のものが、もうあります",
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "保存する場所がいっぱいです",
            ErrorKind::FileTooLarge => "ファイルが大きすぎます",
            ErrorKind::InvalidFilename => "その名前は使えません",
            ErrorKind::BrokenPipe => "書き出す先が閉じられました",
            ErrorKind::Unsupported => "ここでは使えません",
            _ => "コンピューターがエラーを返しました",
        };
        msg!("{error}", "{japanese}{code}", error = self)
    }
}
