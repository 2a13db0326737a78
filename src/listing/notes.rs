//! Notes that explain a listing line by line, each under the number of the line that it is about.
//!
//! Typed in, such a note would replace its line. So a line that shares its number with code needs
//! less evidence to be taken for writing than one whose number is its own.

use std::collections::{HashMap, HashSet};

use encoding_rs::SHIFT_JIS;

use super::encoding::strictly;
use super::line::Line;
use super::pieces::{Kind, pieces};
use super::prose::Judged;
use super::{load, outline};
use crate::basic::lexer::{self, Token};

/// The keywords whose misspellings are common enough not to be taken for words.
const OFTEN_MISTYPED: [&str; 12] = [
    "PRINT", "INPUT", "GOTO", "GOSUB", "RETURN", "NEXT", "LOCATE", "WAIT", "BEEP", "POKE", "CLS",
    "END",
];

/// The rows of the file that are numbered notes.
pub(super) fn rows(lines: &[Judged]) -> HashSet<usize> {
    let erases = |it: &Judged| it.line.number.is_none() && load::erases(&it.line);
    lines.split(erases).flat_map(rows_in_one_program).collect()
}

fn rows_in_one_program(lines: &[Judged]) -> Vec<usize> {
    let mut code: HashMap<u32, &Line> = HashMap::new();
    for judged in lines.iter().filter(|it| it.is_sound()) {
        judged.line.number.map(|number| code.entry(number).or_insert(&judged.line));
    }
    let (mut seen, mut highest) = (HashSet::new(), 0);
    let mut candidates = Vec::new();
    for (index, judged) in lines.iter().enumerate() {
        let Some(number) = judged.line.number else { continue };
        let (row, before) = (judged.line.row, index.checked_sub(1).map(|it| &lines[it]));
        candidates.push(Candidate {
            judged,
            subject: code.get(&number).copied().filter(|line| line.row != row),
            is_repeat: !seen.insert(number),
            goes_back: number <= highest,
            stands_apart: before
                .is_some_and(|it| it.line.row + 1 < row || it.line.number.is_none()),
            below: lines.get(index + 1).filter(|it| it.line.row == row + 1),
        });
        if judged.is_sound() {
            highest = highest.max(number);
        }
    }

    // Notes go through the listing's numbers once more, so each rising run is judged together.
    let mut rows = Vec::new();
    for run in candidates.chunk_by(|a, b| a.judged.line.number < b.judged.line.number) {
        let only_breaks_code = run.len() > 1
            && run.iter().all(|it| it.is_repeat && it.subject.is_some() && !it.judged.is_valid)
            && run.iter().all(|it| !plain_words(&it.judged.line).is_empty())
            && run.iter().any(Candidate::is_only_words);
        let has_notes = only_breaks_code || run.iter().any(Candidate::is_note);
        let adds_code = run.iter().any(|it| it.judged.is_sound() && !it.is_repeat);
        let is_note = |it: &&Candidate| it.is_note() || has_notes && it.joins_notes(adds_code);
        rows.extend(run.iter().filter(is_note).map(|it| it.judged.line.row));
    }
    rows
}

/// A line with a number, and what surrounds it.
struct Candidate<'a> {
    judged: &'a Judged<'a>,
    /// The first valid line with this number, if that is another.
    subject: Option<&'a Line>,
    /// Whether any line above has this number.
    is_repeat: bool,
    /// Whether valid code above has this number or a higher one.
    goes_back: bool,
    /// Whether the row above is blank or has no number.
    stands_apart: bool,
    below: Option<&'a Judged<'a>>,
}

impl Candidate<'_> {
    /// Whether it is a note, whatever the lines beside it are.
    fn is_note(&self) -> bool {
        let Judged { line, source, is_valid } = self.judged;
        if line.is_blank() {
            let heads_writing = self.below.is_some_and(|it| {
                it.line.number.is_none() && !it.is_valid && !it.line.is_note && is_writing(it)
            });
            let has_aside = pieces(source).any(|piece| piece.kind == Kind::Aside);
            return self.is_repeat && (has_aside || self.stands_apart && heads_writing);
        }
        if *is_valid {
            return self.is_repeat && self.stands_apart && self.is_remark_by_chance();
        }
        if self.judged.has_letter_for_digit() {
            return false;
        }
        match self.subject {
            Some(subject) => is_writing(self.judged) || self.has_telling_word(subject),
            // The line with this number may be data, and data may look like a word or two.
            None if self.is_repeat || self.goes_back && self.stands_apart => {
                code_characters(source).any(|c| is_foreign_letter(c) && !is_narrow_kana(c))
                    || plain_words(line).len() > 2
            }
            None => false,
        }
    }

    /// Whether it is a note, given that another line of its run is one.
    fn joins_notes(&self, run_adds_code: bool) -> bool {
        let Judged { line, is_valid, .. } = self.judged;
        let subject = self.subject.filter(|_| self.is_repeat);
        if !is_valid {
            return subject.is_some() || !run_adds_code && is_writing(self.judged);
        }
        let Some(subject) = subject else { return false };
        // `Go to 10` and `Clear` are valid BASIC.
        let is_sentence = line.text.iter().all(|&it| it.is_ascii_alphanumeric() || it == b' ')
            && has_small_letters(line)
            && !has_small_letters(subject);
        let does_nothing = outline::purpose(&line.text) == outline::Purpose::Nothing;
        line.text != subject.text && (is_sentence || does_nothing && !line.is_blank())
    }

    /// `Remove the ball`, `REMは注釈` and `@LOOPはラベル` are a comment or a label to the machine.
    fn is_remark_by_chance(&self) -> bool {
        let Judged { line, source, .. } = self.judged;
        let text: String = source.chars().skip(line.place(0).column - 1).collect();
        let starts_word = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase());
        let has_particle = |rest: &str| rest.starts_with(['は', 'で', 'の', 'を', 'が', '文']);
        let after_label = |rest: &str| {
            let rest = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
            has_particle(rest.trim_start()) || plain_words(line).len() > 2
        };
        text.strip_prefix("Rem").is_some_and(starts_word)
            || text.strip_prefix("REM").is_some_and(has_particle)
            || !line.text.contains(&b':') && text.strip_prefix('@').is_some_and(after_label)
    }

    /// One word is enough if its case is not the listing's, or if there is nothing but words.
    fn has_telling_word(&self, subject: &Line) -> bool {
        let is_slip = |word: &[u8]| {
            let is_verb = word.len() > 4 && word.ends_with(b"s");
            !is_verb
                && outline::nearest(word, OFTEN_MISTYPED.iter().map(|it| it.as_bytes())).is_some()
        };
        plain_words(&self.judged.line).into_iter().filter(|word| !is_slip(word)).any(|word| {
            word.iter().any(u8::is_ascii_lowercase) && !has_small_letters(subject)
                || self.stands_apart && self.is_only_words()
        })
    }

    fn is_only_words(&self) -> bool {
        let is_in_sentence = |byte: &u8| byte.is_ascii_alphabetic() || b" :-.,".contains(byte);
        self.judged.line.text.iter().all(is_in_sentence)
    }
}

/// Whether there is Japanese or the like outside its strings and comments, or several words.
pub(super) fn is_writing(judged: &Judged) -> bool {
    // A few kanji alone in Shift_JIS are decoded as the machine's graphics.
    let is_shift_jis = || {
        let bytes = code_parts(&judged.line).collect::<Vec<_>>().concat();
        strictly(SHIFT_JIS, &bytes)
            .is_some_and(|text| text.chars().any(|c| is_foreign_letter(c) && !is_narrow_kana(c)))
    };
    code_characters(judged.source).any(is_foreign_letter)
        || plain_words(&judged.line).len() > 1
        || is_shift_jis()
}

fn code_characters(source: &str) -> impl Iterator<Item = char> {
    let code = pieces(source).filter(|it| !it.kind.is_quoted() && it.kind != Kind::Aside);
    code.flat_map(|piece| piece.text.chars())
}

/// A letter that stands neither for ASCII nor for a code.
fn is_foreign_letter(c: char) -> bool {
    c.is_alphabetic() && !matches!(c, '\0'..='\u{1FF}' | '！'..='～' | 'ー')
}

fn is_narrow_kana(c: char) -> bool {
    matches!(c, 'ｦ'..='ﾟ')
}

/// What lies between the strings, up to a comment. The `'` of `it's` starts none.
fn code_parts(line: &Line) -> impl Iterator<Item = &[u8]> {
    let text = &line.text[..];
    let starts_comment = |(token, span): &(Token, lexer::Span)| {
        let before = text[..span.start].last().copied();
        match token {
            Token::Apostrophe => !before.is_some_and(|it| it.is_ascii_lowercase()),
            Token::Rem => before == Some(b':'),
            _ => false,
        }
    };
    let end = lexer::tokens(text, 0).find(starts_comment).map_or(text.len(), |(_, it)| it.start);
    text[..end].split(|&byte| byte == b'"').step_by(2)
}

/// The words between spaces that are neither a variable nor a keyword.
fn plain_words(line: &Line) -> Vec<&[u8]> {
    let is_mark = |byte: &&u8| b".,:;!?()-/".contains(byte);
    let is_plain = |word: &&[u8]| {
        word.len() > 1
            && word.iter().all(|&byte| byte.is_ascii_alphabetic() || b"'-".contains(&byte))
            && lexer::token_at(word, 0).1.end < word.len()
    };
    let words = code_parts(line).flat_map(|part| part.split(|&byte| byte == b' '));
    let bare = words.map(|word| {
        let word = &word[word.iter().take_while(is_mark).count()..];
        &word[..word.len() - word.iter().rev().take_while(is_mark).count()]
    });
    bare.filter(is_plain).collect()
}

fn has_small_letters(line: &Line) -> bool {
    code_parts(line).flatten().any(u8::is_ascii_lowercase)
}
