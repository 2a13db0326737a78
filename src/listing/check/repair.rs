//! Guessing the one slip of the fingers that broke a statement, by trying each on the parser.

use super::finding::{Finding, Lookalike, Mistake};
use crate::basic::lexer::{self, Span, Token};
use crate::basic::syntax::{Failure, Parser, Statement};
use crate::listing::line::Line;
use crate::listing::outline::is_sound;
use crate::machine::{Program, charset};
use crate::sorting::Arrange;

/// What gets typed for what.
const LOOKALIKES: [(&[u8], u8, Lookalike); 6] = [
    (b"Oo", b'0', Lookalike::LetterForZero),
    (b"Il", b'1', Lookalike::LetterForOne),
    (b"0", b'O', Lookalike::ZeroForLetter),
    (b"1", b'I', Lookalike::OneForLetter),
    (b";", b':', Lookalike::SemicolonForColon),
    (b".", b',', Lookalike::PointForComma),
];

/// A slip is looked for this far on either side of where reading stopped.
const REACH: usize = 8;

/// `text[span]` becomes `new`.
struct Edit {
    span: Span,
    new: Vec<u8>,
}

pub(super) fn suggest(
    statement: &Statement,
    failure: &Failure,
    line: &Line,
    program: &Program,
) -> Option<Finding> {
    let text = &line.text;
    let stop = failure.span.start;
    let from = start_of_doubt(statement, text, program);
    let mut places: Vec<usize> =
        (stop.saturating_sub(REACH).max(from)..=(stop + REACH).min(text.len())).collect();
    places.arrange_by_key(|place| place.abs_diff(stop));
    let mended = |edit: &Edit| {
        let mut mended = text.clone();
        mended.splice(edit.span.clone(), edit.new.iter().copied());
        let statements = Parser::new(&mended, program).starting_at(from);
        let is_mended = statements
            .take_while(|it| it.span.start <= stop.max(edit.span.end) + 1)
            .all(|it| is_sound(&it));
        is_mended.then_some(mended)
    };

    let swaps = places.iter().filter_map(|&at| {
        let &(_, right, slip) = LOOKALIKES
            .iter()
            .find(|(wrong, ..)| text.get(at).is_some_and(|it| wrong.contains(it)))?;
        // `1OO` needs both of its letters changed.
        let count = text[at..].iter().take_while(|&&byte| byte == text[at]).count();
        Some((Edit { span: at..at + count, new: vec![right; count] }, slip))
    });
    for (edit, slip) in swaps {
        let is_decimal_point = text[edit.span.start] == b'.'
            && edit.span.start > 0
            && text[edit.span.start - 1].is_ascii_digit();
        if let Some(mended) = mended(&edit) {
            let (_, token) = token_around(&mended, from, edit.span.start)?;
            let slip = if is_decimal_point { Lookalike::DecimalPoint } else { slip };
            let meant = charset::to_text(&mended[token]);
            let mistake = Mistake::Lookalike { slip, meant };
            let finding = Finding::error(line, edit.span.clone(), mistake);
            return Some(finding.mended(line, edit.span, charset::to_text(&edit.new)));
        }
    }

    // Of the keywords that would mend it, the longest is the least likely to do so by chance.
    let keywords = places.iter().flat_map(|&at| respellings(text, at)).filter_map(|edit| {
        let mended = mended(&edit)?;
        let (token, span) = token_around(
            &mended,
            from,
            edit.span.start.saturating_sub(edit.new.is_empty().into()),
        )?;
        let word = &mended[span.clone()];
        let is_keyword = token != Token::String
            && word[0].is_ascii_alphabetic()
            && word.len() > 2
            && !word.contains(&b' ');
        let end = if edit.new == b"()" { span.end.max(edit.span.start + 2) } else { span.end };
        let typed = span.start..(end + edit.span.len()).checked_sub(edit.new.len())?;
        is_keyword.then(|| (charset::to_text(&mended[span.start..end]).to_ascii_uppercase(), typed))
    });
    let (keyword, typed) =
        keywords.min_by_key(|(keyword, typed)| std::cmp::Reverse(keyword.len() + typed.len()))?;
    let mistake = Mistake::Misspelt { typed: charset::to_text(text.get(typed.clone())?), keyword };
    Some(Finding::error(line, typed, mistake))
}

/// Where to read again from. A slip may have ended the condition of an `IF`, and so lie before the
/// statement that it broke.
pub(super) fn start_of_doubt(statement: &Statement, text: &[u8], program: &Program) -> usize {
    let colon = text[..statement.span.start].iter().rposition(|&byte| byte == b':');
    let after = colon.map_or(0, |colon| colon + 1);
    let from = lexer::token_at(text, after).1.start;
    if Parser::new(text, program).any(|it| it.span.start == from) { from } else { 0 }
}

/// Every way to add, change, drop or swap a letter at `at`, or to add a function's brackets.
fn respellings(text: &[u8], at: usize) -> Vec<Edit> {
    let edit = |length, new: &[u8]| Edit { span: at..at + length, new: new.into() };
    let letters = || (b'A'..=b'Z').chain([b'$']);
    let mut edits: Vec<_> = letters().map(|letter| edit(0, &[letter])).collect();
    edits.push(edit(0, b"()"));
    if text.get(at).is_some_and(u8::is_ascii_alphanumeric) {
        edits.extend(letters().map(|letter| edit(1, &[letter])));
        edits.push(edit(1, &[]));
        edits.extend(
            text.get(at + 1)
                .filter(|next| next.is_ascii_alphabetic())
                .map(|&next| edit(2, &[next, text[at]])),
        );
    }
    edits
}

fn token_around(text: &[u8], from: usize, at: usize) -> Option<(Token, Span)> {
    lexer::tokens(text, from).find(|(_, span)| span.contains(&at))
}
