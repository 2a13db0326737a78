//! Editing a label source, whose rows have no numbers.

use std::collections::BTreeMap;

use super::rows::{Row, Rows};
use super::{Lines, spelt};
use crate::listing;
use crate::machine::LineNumber;

/// The source with the `new` lines, if they are still numbered 1, 2, 3... as its own would be.
pub fn edit(rows: &Rows, old: &Lines, new: &Lines) -> Option<Rows> {
    let holders = holders(rows, old)?;
    if new.len() < old.len() || new.keys().map(|number| number.0).ne(1..=new.len() as i16) {
        return None;
    }
    let names: BTreeMap<String, &str> = (rows.all.iter().enumerate())
        .filter_map(|(index, row)| {
            let number = holders.partition_point(|&holder| holder < index) + 1;
            Some((number.to_string(), label(row)?))
        })
        .collect();
    let mut places: Vec<Vec<Row>> = rows.all.iter().map(|row| vec![row.clone()]).collect();
    for (at, (&number, text)) in new.iter().enumerate() {
        let row = rows.row(with_labels(spelt(number, text).split_once(' ')?.1, &names));
        match holders.get(at) {
            Some(_) if old[&number] == *text => {}
            Some(&index) => places[index] = vec![row],
            None => places[*holders.last()?].push(row),
        }
    }
    let mut edited = rows.clone();
    edited.all = places.concat();
    Some(edited)
}

/// The source as a numbered listing. Each row that has a label stays, as a comment.
pub fn number(rows: &Rows, old: &Lines) -> Option<Rows> {
    let lines: BTreeMap<_, _> = holders(rows, old)?.into_iter().zip(old).collect();
    let mut numbered = rows.clone();
    numbered.all.clear();
    for (index, row) in rows.all.iter().enumerate() {
        let line = lines.get(&index).map(|&(&number, text)| rows.row(spelt(number, text)));
        if row.text.contains('@') || line.is_some() && row.has_more_than_the_machine() {
            numbered.all.push(row.as_comment());
        } else if line.is_none() {
            numbered.all.push(row.clone());
        }
        numbered.all.extend(line);
    }
    Some(numbered)
}

/// The place of each line's row, if this is a label source.
fn holders(rows: &Rows, lines: &Lines) -> Option<Vec<usize>> {
    if rows.holder(LineNumber(1), lines.get(&LineNumber(1))?).is_some() {
        return None;
    }
    let mut rest = rows.all.iter().enumerate().filter(|(_, row)| {
        label(row).is_none_or(|name| row.text.trim().trim_end_matches([':', ' ']) != name)
    });
    let holder = |text: &Vec<u8>| {
        let wanted = words(text);
        rest.find_map(|(index, row)| {
            let typed = words(&listing::keystrokes(&row.text));
            let has_note = typed.strip_prefix(&wanted[..]).is_some_and(|it| it.starts_with(b"//"));
            (typed == wanted || has_note).then_some(index)
        })
    };
    lines.values().map(holder).collect()
}

/// What a row and its line have in common: all but spaces, labels and numbers.
fn words(text: &[u8]) -> Vec<u8> {
    let mut is_in_label = false;
    let is_kept = |&byte: &u8| {
        is_in_label = byte == b'@' || is_in_label && is_in_name(byte.into());
        !is_in_label && byte != b' ' && !byte.is_ascii_digit()
    };
    text.iter().copied().filter(is_kept).collect()
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii()
}

/// The `@NAME` that starts the row.
fn label(row: &Row) -> Option<&str> {
    row.text.trim().split([' ', '\t', ':', '\'']).next().filter(|word| word.starts_with('@'))
}

/// `text`, with the name of each line that it jumps to in place of the number.
fn with_labels(mut text: &str, names: &BTreeMap<String, &str>) -> String {
    let mut named = String::new();
    while let Some(start) = text.find(|c: char| c.is_ascii_digit()) {
        named += &text[..start];
        let after = text[start..].trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &text[start..text.len() - after.len()];
        let before = named.trim_end().to_ascii_uppercase();
        let is_target = ["GOTO", "GSB", "GOSUB"].iter().any(|jump| before.ends_with(jump))
            && !after.starts_with(is_in_name)
            && !before.contains('\'')
            && before.matches('"').count().is_multiple_of(2);
        named += names.get(digits).filter(|_| is_target).unwrap_or(&digits);
        text = after;
    }
    named + text
}
