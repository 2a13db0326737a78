//! One line of a transcript: its moves, and the numbers, marks and remarks among them.

use logos::Logos;

use super::details::detail;
use super::draft::{Action, MOST_STEPS, Step};
use crate::games::Square;

#[derive(Logos, Clone, Copy, PartialEq)]
enum Token {
    /// A square, or a slip that is shaped like one.
    #[regex("[A-Za-z][0-9]")]
    Square,
    #[regex("[0-9]+")]
    Number,
    #[regex("[0-9]+[.:/][0-9]+([.:/][0-9]+)*|[0-9]+-[0-9]+-[0-9]+|[$+][0-9]+(\\.[0-9]+)?")]
    Figure,
    #[regex("[0-9]+ ?(-|–|−|ー|対) ?[0-9]+|1/2-1/2")]
    Score,
    #[token("--")]
    Dashes,
    #[regex("[({\\[]")]
    Open,
    #[regex("[;#%]|//")]
    Remark,
    #[regex("[A-Za-z]")]
    Letter,
}

const PASSES: [&str; 4] = ["pass", "pa", "ps", "パス"];
/// Words that may stand beside a move and add nothing to it.
const FILLERS: [&str; 19] = [
    "to",
    "discs",
    "石",
    "black",
    "white",
    "b",
    "w",
    "x",
    "o",
    "s",
    "sec",
    "move",
    "passes",
    "黒",
    "白",
    "手",
    "手目",
    "手目黒",
    "手目白",
];
/// A word that holds one of these tells how the game ended.
const ENDINGS: [&str; 17] = [
    "resign",
    "win",
    "won",
    "draw",
    "time",
    "forfeit",
    "result",
    "score",
    "final",
    "unfinished",
    "投了",
    "勝",
    "負",
    "引き分け",
    "時間切れ",
    "結果",
    "石差",
];

/// What a line holds.
#[derive(Default)]
pub struct MoveLine {
    pub steps: Vec<Step>,
    /// The move number before each of the steps.
    pub numbers: Vec<Option<u32>>,
    /// The words before the moves, or those of a line with no moves.
    pub label: Option<String>,
    pub result: Option<String>,
    /// Whether it begins with a word that is no move, and has too few moves to be a game.
    pub is_prose: bool,
}

impl MoveLine {
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.steps.iter().filter_map(Step::square)
    }
}

/// Splits lines into their words. A comment or a variation may run on from one line to the next.
#[derive(Default)]
pub struct Words {
    /// The outermost bracket that is open, with its line.
    pub open: Option<(char, Option<usize>)>,
    depth: usize,
    is_in_braces: bool,
}

impl Words {
    /// The length of the part of `text` that is in the open brackets.
    fn skip_brackets(&mut self, text: &str) -> usize {
        for (at, c) in text.char_indices() {
            match c {
                '{' => self.is_in_braces = true,
                '}' => self.is_in_braces = false,
                '(' | '[' if !self.is_in_braces => self.depth += 1,
                ')' | ']' if !self.is_in_braces => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            if self.depth == 0 && !self.is_in_braces {
                self.open = None;
                return at + 1;
            }
        }
        text.len()
    }

    pub fn line(&mut self, text: &str, line: Option<usize>) -> MoveLine {
        let mut found = MoveLine::default();
        let mut at = if self.open.is_some() { self.skip_brackets(text) } else { 0 };
        // Words wait here, since only what follows shows whether they are a label, a slip or a remark.
        let (mut stray, mut ending, mut label_end) = (None::<Step>, None, None);
        let (mut number, mut run, mut longest_run, mut run_end) = (None, 0, 0, 0);
        while at < text.len() && found.steps.len() <= MOST_STEPS {
            let rest = &text[at..];
            let mut lexer = Token::lexer(rest);
            let token = lexer.next().and_then(Result::ok);
            let first = rest.chars().next().unwrap_or_default();
            let mut length = if token.is_some() { lexer.span().end } else { first.len_utf8() };
            let mut action = None;
            match token {
                Some(Token::Square) => {
                    // In `1.f52.d6` the digits are the next move's number, but in `f55` a slip.
                    let digits = rest[2..].bytes().take_while(u8::is_ascii_digit).count();
                    if !rest[2 + digits..].starts_with('.') {
                        length += digits;
                    }
                    action =
                        Some(Square::parse(&rest[..length]).map_or(Action::Stray, Action::Play));
                }
                Some(Token::Dashes) if !rest[2..].starts_with(['-', '+']) => {
                    action = Some(Action::Pass)
                }
                Some(Token::Dashes) => length = rest.len() - rest.trim_start_matches('-').len(),
                Some(Token::Number) => number = rest[..length].parse().ok(),
                Some(Token::Score) => ending = ending.or(Some(at..at + length)),
                Some(Token::Figure) if is_disc_count(&rest[..length]) => {
                    ending = Some(at..at + length)
                }
                Some(Token::Figure) => {}
                Some(Token::Open) => {
                    self.open = Some((first, line));
                    length = self.skip_brackets(rest);
                    let inside = rest[1..length].trim_end_matches([')', ']', '}']);
                    if is_disc_count(inside) {
                        ending = Some(at + 1..at + 1 + inside.len());
                    }
                }
                // A `;` may also part moves, as in `f5;d6`.
                Some(Token::Remark) if first == ';' && at > 0 && is_only_moves(&rest[1..]) => {}
                Some(Token::Remark) => break,
                _ if first.is_alphabetic() => {
                    length = word_length(rest);
                    let word = rest[..length].to_lowercase();
                    if PASSES.contains(&&*word) {
                        action = Some(Action::Pass);
                    } else if ENDINGS.iter().any(|it| word.contains(it)) && label_end.is_some() {
                        ending = Some(ending.map_or(run_end, |it| it.start)..text.len());
                    } else if !FILLERS.contains(&&*word)
                        && (ending.is_none() || label_end.is_none())
                    {
                        stray.get_or_insert(Step::new(Action::Stray, &rest[..length], line));
                    }
                }
                _ if first.is_control() && !first.is_whitespace()
                    || "@&^\\`\u{FFFD}".contains(first) =>
                {
                    stray.get_or_insert(Step::new(Action::Stray, &rest[..length], line));
                }
                _ => {}
            }
            // A name such as `Player1` is no slip if it comes before the moves or after the score.
            let is_name = label_end.is_none() && stray.is_some() || ending.is_some();
            if let Some(action) = action.filter(|&it| it != Action::Stray || !is_name) {
                if label_end.is_none() {
                    label_end = Some(at);
                    found.is_prose = stray.take().is_some();
                    found.result = ending.take().and_then(|it| detail(&text[it]));
                } else if let Some(stray) = stray.take() {
                    found.steps.push(stray);
                    found.numbers.push(None);
                }
                run = if at == run_end { run + 1 } else { 1 };
                (longest_run, run_end, ending) = (longest_run.max(run), at + length, None);
                found.steps.push(Step::new(action, &rest[..length], line));
                found.numbers.push(number.take());
            }
            at += length;
        }

        let Some(label_end) = label_end else {
            // Brackets in a title, as in a smiley, need not be closed.
            if stray.is_some() {
                *self = Self::default();
            }
            let lower = text.to_lowercase();
            let tells_end = stray.is_some() && ENDINGS.iter().any(|it| has_word(&lower, it));
            found.result =
                ending.and_then(|it| detail(&text[it])).or(detail(text).filter(|_| tells_end));
            found.label = stray.and_then(|_| detail(text));
            found.is_prose = stray.is_some();
            found.numbers.extend(stray.map(|_| None));
            found.steps.extend(stray);
            return found;
        };
        if found.is_prose {
            found.label =
                detail(text[..label_end].trim_end_matches([' ', '\t', ':', ',', '|', '"']));
            // A word that runs into the first move, as in `ff5`, is a slip.
            let is_apart = !text[..label_end].ends_with(|c: char| c.is_ascii_alphabetic());
            found.is_prose = found.squares().count() < 3 || !is_apart;
            if found.is_prose {
                *self = Self::default();
                found.steps.insert(0, Step::new(Action::Stray, text.trim(), line));
                found.numbers.insert(0, None);
            }
        }
        let is_other_field =
            longest_run >= 3 && text[run_end..].starts_with(['\t', ',', '|', '"', ':']);
        if let Some(stray) = stray.filter(|it| it.is_short() || ending.is_none() && !is_other_field)
        {
            found.steps.push(stray);
            found.numbers.push(None);
        }
        let result = ending.and_then(|it| detail(text[it].trim_start_matches([' ', ',', '.'])));
        found.result = result.or(found.result);
        found
    }
}

/// The letters that start `text`, up to any that begins a square: `pass` in `passd6`.
fn word_length(text: &str) -> usize {
    let is_latin = text.starts_with(|c: char| c.is_ascii());
    let length = text.find(|c: char| !c.is_alphabetic() || c.is_ascii() != is_latin);
    let length = length.unwrap_or(text.len());
    let is_before_square = is_latin
        && length > 1
        && text.get(length - 1..=length).and_then(Square::parse).is_some()
        && (length == 2
            || PASSES
                .iter()
                .chain(&FILLERS)
                .any(|it| it.eq_ignore_ascii_case(&text[..length - 1])));
    length - usize::from(is_before_square)
}

fn has_word(text: &str, word: &str) -> bool {
    let starts_word = |at: usize| !text[..at].ends_with(|c: char| c.is_ascii_alphabetic());
    let is_whole = |rest: &str| {
        let ending = rest.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        matches!(ending, "" | "s" | "ed" | "n" | "out" | "ation")
    };
    text.match_indices(word)
        .any(|(at, _)| !word.is_ascii() || starts_word(at) && is_whole(&text[at + word.len()..]))
}

/// Such as `33-31` or `40:24`, which no clock would show by more than chance.
fn is_disc_count(text: &str) -> bool {
    let count = |text: &str| text.trim().parse::<u8>().ok().map(u32::from);
    text.split_once(['-', ':']).and_then(|(black, white)| Some(count(black)? + count(white)?))
        == Some(64)
}

/// Whether `text` has no letter outside a square, as far as the next `;`.
fn is_only_moves(text: &str) -> bool {
    let text = text.split(';').next().unwrap_or_default();
    let is_move = |(at, letter): (usize, &str)| {
        text.get(at..at + letter.len() + 1).and_then(Square::parse).is_some()
    };
    PASSES.contains(&text.trim()) || text.match_indices(char::is_alphabetic).all(is_move)
}
