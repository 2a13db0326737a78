//! Reading back a game as the table prints it, in either language.

/// Each label in English and in Japanese. Files hold them, so they can be added to but not changed.
pub const PLAYERS: [&str; 2] = ["Players:", "プレイヤー:"];
pub const BOARD: [&str; 2] = ["Board:", "ボード:"];
pub const RECORD: [&str; 2] = ["Record:", "手の記録:"];

/// The board, if it is given, and the record of the last game in `text`.
pub fn board_and_record(text: &str) -> Option<(Option<&str>, &str)> {
    fn after<'a>(labels: [&str; 2], line: &'a str) -> Option<&'a str> {
        labels.iter().find_map(|label| line.trim_start().strip_prefix(label))
    }
    let mut lines = text.lines().rev().skip_while(|line| after(RECORD, line).is_none());
    let record = after(RECORD, lines.next()?)?;
    let mut same_game = lines.take_while(|line| after(PLAYERS, line).is_none());
    Some((same_game.find_map(|line| after(BOARD, line)), record))
}
