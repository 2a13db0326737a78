//! Line numbers in a file's text. Unlike `RENUM`, this keeps all that the machine does not store.

use std::collections::{BTreeMap, BTreeSet};

use super::words::{Role, columns, tokens, words};
use crate::basic::keywords::{Command, Function};
use crate::basic::lexer::Token;
use crate::basic::syntax::ExpressionKind;
use crate::i18n::{Localize, Message, msg};
use crate::listing::analysis::{Code, jump_target, literal, self_reference};
use crate::listing::characters::Style;
use crate::listing::line::Line;
use crate::listing::problem::NumberUse;
use crate::listing::{LAST_LINE_NUMBER, LONGEST_ROW, Listing, Problem, ProblemKind, parse};
use crate::sorting::Arrange;

const STEP: u32 = 10;

fn read(row: &str) -> Option<Line> {
    row.chars().nth(LONGEST_ROW).is_none().then(|| Line::read(1, row, Style::default()))
}

/// A free number for a new line after the row at `index`, if that row has a number and a statement.
pub fn next_line_number(text: &str, index: usize) -> Option<u32> {
    let this = read(text.lines().nth(index)?).filter(|line| !line.is_blank())?.number?;
    let later = text.lines().filter_map(|row| read(row)?.number).filter(|&number| number > this);
    let room = later.fold(LAST_LINE_NUMBER + 1, u32::min).checked_sub(this)?;
    (room > 1).then(|| this + if room > STEP { STEP } else { room / 2 })
}

/// The text with its lines in order and numbered in tens, and a warning if one is due. `Err` says
/// why that cannot be done without changing what the program does.
pub fn renumbered(text: &str) -> Result<(String, Option<Message>), Message> {
    let listing = parse(text.as_bytes()).map_err(|problem| problem.localize())?;
    let is_numbered = |line: &&Line| {
        read(&listing.source[line.row - 1]).is_some_and(|written| written.number.is_some())
    };
    let numbered: Vec<&Line> = listing.lines.iter().filter(is_numbered).collect();
    if numbered.is_empty() {
        return Err(msg!(
            "This program has no line numbers to change.",
            "このプログラムには、つけ直す行番号がありません。"
        ));
    }
    let code = Code::of(&listing).ok_or_else(|| {
        msg!("This program is too big to renumber.", "大きすぎて、行番号をつけ直せません。")
    })?;
    if let Some(problem) = obstacle(&code) {
        return Err(problem.localize());
    }
    let old: BTreeSet<u32> = numbered.iter().filter_map(|line| line.number).collect();
    let step = STEP.min(LAST_LINE_NUMBER / old.len() as u32);
    let numbers: BTreeMap<u32, u32> = old.into_iter().zip((1..).map(|it| it * step)).collect();

    let mut rows = listing.source.clone();
    for line in &listing.lines {
        rows[line.row - 1] = with_new_numbers(&listing.source[line.row - 1], &numbers);
    }
    sort(&mut rows, &numbered, &listing);
    let text = rows.join("\n");
    // A faulty line is told from a note by its number and its place, and a line may have grown too long.
    let again = parse(text.as_bytes()).map_err(|problem| problem.localize())?;
    let shapes = |listing: &Listing| {
        let shape = |line: &Line| {
            Vec::from_iter(line.text.iter().copied().filter(|it| !it.is_ascii_digit()))
        };
        let mut shapes = Vec::from_iter(listing.lines.iter().map(shape));
        shapes.sort();
        shapes
    };
    if shapes(&again) != shapes(&listing) {
        return Err(msg!(
            "With new numbers, a line that is not BASIC could be mixed up with the program. Mend it, or start it with ', and renumber again.",
            "行番号をつけ直すと、BASIC ではない行とプログラムの区別がつかなくなります。その行を直すか、はじめに ' を付けてから、もう一度つけ直してください。"
        ));
    }
    let warning = self_reference::names_own_text(&code).then(|| {
        msg!(
            "This program uses addresses in its own text, which may have moved. Check that it still works.",
            "このプログラムは、自分の中のアドレスを使っています。場所がずれたかもしれないので、動くか確かめてください。"
        )
    });
    Ok((text, warning))
}

/// The first jump that could not be made to follow its line.
fn obstacle(code: &Code) -> Option<Problem> {
    code.statements().find_map(|(line, statement)| {
        let target = jump_target(statement)?;
        let usage = match literal(target) {
            None if matches!(target.kind, ExpressionKind::Call(Function::Line, _)) => return None,
            None => NumberUse::ComputedJump,
            Some(number) if code.index_of(number).is_none() => NumberUse::JumpToMissingLine,
            Some(_) => return None,
        };
        Some(Problem::at(line.start(), ProblemKind::NotRenumbered(usage)))
    })
}

fn with_new_numbers(row: &str, numbers: &BTreeMap<u32, u32>) -> String {
    let line = Line::read(1, row, Style::default());
    let own = words(row).into_iter().find(|word| word.role == Role::LineNumber);
    let mut mentions = Vec::from_iter(own.map(|word| word.columns).zip(line.number));
    let mut follows_jump = false;
    for (token, span) in tokens(&line.text) {
        match token {
            Token::OpenParenthesis => continue,
            Token::Number(target) if follows_jump => {
                mentions.push((columns(&line, span), target as u32))
            }
            _ => {}
        }
        follows_jump = matches!(token, Token::Command(Command::Goto | Command::Gosub));
    }
    let mut characters: Vec<char> = row.chars().collect();
    for (columns, old) in mentions.into_iter().rev() {
        if let Some(new) = numbers.get(&old) {
            characters.splice(columns, new.to_string().chars());
        }
    }
    String::from_iter(characters)
}

/// Puts the numbered rows in order, unless a command among them makes their order matter.
fn sort(rows: &mut [String], numbered: &[&Line], listing: &Listing) {
    let body = listing.body_rows();
    if listing.commands().any(|command| body.contains(&command.row)) {
        return;
    }
    let mut sorted: Vec<_> =
        numbered.iter().map(|line| (line.number, rows[line.row - 1].clone())).collect();
    sorted.arrange_by_key(|&(number, _)| number);
    for (line, (_, row)) in numbered.iter().zip(sorted) {
        rows[line.row - 1] = row;
    }
}
