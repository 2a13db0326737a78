//! The lines of a transcript that tell who played, when, and from what board.

use super::Details;
use super::details::detail;
use super::moves::MoveLine;

/// The two halves of `Black: Aki`.
pub fn header(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once([':', '：', '='])?;
    let is_key = key.chars().all(|c| c.is_alphabetic() || c == ' ') && key.len() <= 24;
    is_key.then(|| (key.trim(), value.trim()))
}

/// The key, the value and the rest of a line that starts with PGN's `[Black "Aki"]`.
pub fn tag(line: &str) -> Option<(&str, String, &str)> {
    let (key, rest) = line.trim_start().strip_prefix('[')?.split_once(['"', '“', '”'])?;
    let key = key.trim();
    if !key.starts_with(char::is_alphabetic)
        || !key.chars().all(|c| c.is_alphanumeric() || c == '_')
    {
        return None;
    }
    let (mut value, mut characters) = (String::new(), rest.chars());
    while let Some(c) = characters.next() {
        let rest = characters.as_str();
        match c {
            '\\' if rest.starts_with(['"', '\\']) => value.extend(characters.next()),
            '"' | '”' if rest.trim_start().starts_with(']') => {
                return Some((key, value, &rest.trim_start()[1..]));
            }
            _ => value.push(c),
        }
    }
    Some((key, value, ""))
}

/// Fills in what a title, or the words around the moves, add to `details`.
pub fn describe(details: &mut Details, line: &MoveLine) {
    match line.label.as_deref().and_then(players) {
        Some(names) if details.black.is_none() => [details.black, details.white] = names,
        _ => details.event = details.event.take().or(line.label.clone()),
    }
    details.result = details.result.take().or(line.result.clone());
}

/// Black and white in a title such as `Aki vs Ren` or `Aki 33-31 Ren`.
pub fn players(title: &str) -> Option<[Option<String>; 2]> {
    let is_score = |word: &str| {
        let is_number = |text: &str| text.parse::<u8>().is_ok();
        word.split_once('-').is_some_and(|(black, white)| is_number(black) && is_number(white))
    };
    let is_between =
        |word: &&str| matches!(&*word.to_lowercase(), "v" | "vs" | "vs." | "対") || is_score(word);
    let words: Vec<_> = title.split_whitespace().collect();
    let (black, white) = words.split_at(words.iter().position(is_between)?);
    let white: Vec<_> = white[1..].iter().copied().take_while(|word| !is_score(word)).collect();
    let names = [black, &white].map(|words| detail(words.join(" ").trim_end_matches(',')));
    (names.iter().all(Option::is_some) && !black[black.len() - 1].ends_with(':')).then_some(names)
}

/// A board in the manner of chess's FEN, `8/8/8/3wb3/3bw3/8/8/8 b`, as a string of squares.
/// Any other text is left as it is.
pub fn expanded(board: &str) -> String {
    let mut fields = board.split_whitespace();
    let mut rows: Vec<_> = fields.next().unwrap_or_default().split('/').collect();
    if rows.len() != 8 {
        return board.into();
    }
    // With chess's pawns for discs come its other rules: white has capitals, and row 8 is first.
    if board.contains(['p', 'P']) {
        rows.reverse();
    }
    let squares = |c: char| match (c, c.to_digit(9)) {
        (_, Some(empty)) => "-".repeat(empty as usize),
        ('p', _) => "b".into(),
        ('P', _) => "w".into(),
        _ => c.into(),
    };
    rows.concat().chars().map(squares).collect::<String>() + fields.next().unwrap_or_default()
}
