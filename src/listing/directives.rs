//! What a comment can say about its program: `GAME=`, `SPEED=` and `NAME=`.

use unicode_normalization::UnicodeNormalization;

use super::Listing;
use super::outline::is_in_name;
use super::pieces::{Kind, pieces};
use crate::basic::Pace;
use crate::basic::lexer::{self, Token};
use crate::games::Game;
use crate::machine::{Program, charset};

const GAME: &str = "GAME=";
const SPEED: &str = "SPEED=";
pub(super) const NAME: &str = "NAME=";

/// What may stand for `NAME`, in lower case.
const NAME_WORDS: [&str; 4] = ["name", "名前", "なまえ", "ナマエ"];
/// In characters. A longer name is cut.
const LONGEST_NAME: usize = 24;

/// If comments name both games, the first of these holds.
const GAMES: [Game; 2] = [Game::TicTacToe, Game::Reversi];

/// The text after the `'` or `REM` of a line. One in a string or label starts no comment.
pub(super) fn comment_in(line: &[u8]) -> Option<String> {
    let mut from = 0;
    loop {
        let (token, span) = lexer::token_at(line, from);
        let rest = &line[span.end..];
        from = match token {
            Token::Apostrophe | Token::Rem => return Some(charset::to_text(rest)),
            Token::EndOfLine => return None,
            Token::At => span.end + rest.iter().take_while(|byte| is_in_name(byte)).count(),
            _ => span.end,
        };
    }
}

/// The pace that a comment in `program` asks for with `SPEED=9` or `SPEED=MAX`.
pub fn pace_named_in(program: &Program) -> Option<Pace> {
    program.lines().find_map(|line| speed_in(&comment_in(line.text)?)?.parse().ok())
}

/// The directives of `comment`, each in its shortest spelling.
pub(super) fn spelt_out(comment: &str) -> impl Iterator<Item = String> {
    let speed = speed_in(comment).map(|speed| format!("{SPEED}{speed}"));
    game_among([comment]).map(naming).into_iter().chain(speed)
}

pub(super) fn naming(game: Game) -> String {
    format!("{GAME}{}", game.key()).to_uppercase()
}

/// Only capitals count, since `speed=3` is an ordinary thing to say about a ball.
fn speed_in(comment: &str) -> Option<&str> {
    let (_, rest) = comment.split_once(SPEED)?;
    let word = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').next()?;
    Some(word.trim_end_matches('.')).filter(|word| word.parse::<Pace>().is_ok())
}

/// Case, width, spaces and hyphens do not count, so `Game = tic-tac-toe` names a game.
fn game_among(comments: impl IntoIterator<Item = impl AsRef<str>>) -> Option<Game> {
    let plain = |comment: &str| -> String {
        let counts = |&c: &char| !c.is_whitespace() && c != '-';
        comment.nfkc().filter(counts).flat_map(char::to_uppercase).collect()
    };
    let comments: Vec<_> = comments.into_iter().map(|it| plain(it.as_ref())).collect();
    GAMES.into_iter().find(|&game| {
        let directive = naming(game);
        comments.iter().any(|comment| comment.contains(&directive))
    })
}

/// What follows `word =` in `text`, and where that word starts. Case does not count.
fn value_of<'a>(word: &str, text: &'a str) -> Option<(usize, &'a str)> {
    text.to_ascii_lowercase().match_indices(word).find_map(|(start, _)| {
        let value = text[start + word.len()..].trim_start().strip_prefix('=')?;
        let is_whole_word = !text[..start].ends_with(char::is_alphanumeric);
        is_whole_word.then_some((start, value))
    })
}

/// A name runs to the end of its comment, or to the next directive.
fn name_in(comment: &str) -> Option<String> {
    let comment: String = comment.nfkc().filter(|c| !c.is_control()).collect();
    let (_, rest) = NAME_WORDS.iter().find_map(|word| value_of(word, &comment))?;
    let others = ["game", "speed"].iter().filter_map(|word| Some(value_of(word, rest)?.0));
    let is_padding = |c: char| c.is_whitespace() || "\"',:;「」“”".contains(c);
    let name = rest[..others.min().unwrap_or(rest.len())].trim_start_matches(is_padding);
    let name: String = name.chars().take(LONGEST_NAME).collect();
    Some(name.trim_end_matches(is_padding).to_owned()).filter(|name| !name.is_empty())
}

impl Listing {
    /// What the first comment with `NAME=` calls the program. It is taken from the file's own
    /// text, since the machine has no kanji.
    pub fn name(&self) -> Option<String> {
        let rows = self.source.iter().filter(|row| row.contains(['=', '＝']));
        (rows.flat_map(|row| pieces(row)))
            .filter(|piece| matches!(piece.kind, Kind::Comment | Kind::Note | Kind::Aside))
            .find_map(|piece| name_in(piece.text))
    }

    /// The game that a comment names with `GAME=`, whether or not it has a line number.
    pub fn game(&self) -> Option<Game> {
        let unnumbered = self.lines.iter().filter(|line| line.number.is_none());
        let in_basic = unnumbered.filter_map(|line| comment_in(&line.text));
        let rows = self.source.iter().filter(|row| row.contains(['=', '＝']));
        let notes = (rows.flat_map(|row| pieces(row)))
            .filter(|piece| matches!(piece.kind, Kind::Note | Kind::Aside))
            .map(|piece| piece.text.to_owned());
        game_among(self.stored_comments().into_iter().chain(in_basic).chain(notes))
    }

    /// The game that the program still names once it is in the machine.
    pub(super) fn stored_game(&self) -> Option<Game> {
        game_among(self.stored_comments())
    }

    fn stored_comments(&self) -> Vec<String> {
        match self.image_program() {
            Some(program) => program.lines().filter_map(|line| comment_in(line.text)).collect(),
            None => self.final_lines().values().filter_map(|it| comment_in(&it.text)).collect(),
        }
    }
}
