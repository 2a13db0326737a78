//! Putting a program that was edited on the machine back into the text of its file.
//!
//! Nothing here touches a file. Only the loader knows what a text means, so each way of writing
//! the change is tried in turn, the gentlest first, until one loads as the program.

mod labels;
mod rows;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use crate::listing;
use crate::machine::{Address, Capacity, LineNumber, Program};
use rows::{Row, Rows};

/// Ends the `POKE`s that we add, so that the next save replaces them.
const POKE_MARK: &str = ":'poked on the machine";
const BYTES_A_POKE: usize = 16;
/// In characters, and well within what a row of a listing may have.
const LONGEST_COMMENT: usize = 1000;

type Lines = BTreeMap<LineNumber, Vec<u8>>;

/// The program that `file` loads as, if it loads.
pub fn program_in(file: &[u8], capacity: Capacity) -> Option<Program> {
    let mut program = Program::new(capacity);
    program.replace(&listing::parse(file).ok()?.program_bytes(capacity).ok()?).ok()?;
    Some(program)
}

/// `file`, changed as little as makes it load as `program`, spaces at the ends of lines aside.
pub fn rewrite(file: &[u8], program: &Program) -> Vec<u8> {
    let in_place = program_in(file, program.capacity()).and_then(|old| {
        if old.bytes() == program.bytes() {
            return Some(file.to_vec());
        }
        let (old, new) = (lines_of(&old), lines_of(program));
        let attempts = || {
            Rows::readings(file).flat_map(|mut rows| {
                rows.all.retain(|row| !row.text.ends_with(POKE_MARK));
                let labelled = labels::edit(&rows, &old, &new);
                let rows = labels::number(&rows, &old).unwrap_or(rows);
                let edited = [false, true].map(|afresh| edit(rows.clone(), &old, &new, afresh));
                labelled.into_iter().chain(edited)
            })
        };
        [lines_of, trimmed_lines_of]
            .into_iter()
            .find_map(|lines| attempts().find_map(|rows| finish(rows, program, lines)))
    });
    in_place.unwrap_or_else(|| (listing::to_slot_text(program.bytes()) + &as_comments(file)).into())
}

/// What `file` says, in rows that cannot keep a listing from loading.
fn as_comments(file: &[u8]) -> String {
    let mut text = listing::decode_text(file);
    // A slot's dump is no text.
    if let Some(program) = program_in(file, Capacity::LARGEST).filter(|_| text.contains('\0')) {
        text = listing::to_text(program.bytes());
    }
    let mut comments = String::new();
    for row in text.lines() {
        let row = Vec::from_iter(row.chars().filter(|&c| c != '\0'));
        let parts = Vec::from_iter(row.chunks(LONGEST_COMMENT).map(String::from_iter));
        comments += &format!("' {}\n", parts.join("\n' "));
    }
    comments
}

/// The program with both sets of changes to `base`, unless they clash.
pub fn combine(base: &Program, ours: &Program, theirs: &Program) -> Option<Program> {
    fn pick<T: PartialEq>(base: T, ours: T, theirs: T) -> Option<T> {
        if ours == base || ours == theirs { Some(theirs) } else { (theirs == base).then_some(ours) }
    }
    let mut combined = Program::new(ours.capacity());
    let programs = [base, ours, theirs];
    if let Some(whole) = pick(base.bytes(), ours.bytes(), theirs.bytes()) {
        return combined.replace(whole).ok().map(|()| combined);
    }
    let [base, ours, theirs] = programs.map(lines_of);
    // A jump on one side would miss a line that the other side has moved.
    if moves_a_line(&base, &ours) || moves_a_line(&base, &theirs) {
        return None;
    }
    for number in ours.keys().chain(theirs.keys()).collect::<BTreeSet<_>>() {
        if let Some(text) = pick(base.get(number), ours.get(number), theirs.get(number))? {
            combined.store(*number, text).ok()?;
        }
    }
    let mut image = combined.bytes().to_vec();
    for (offset, byte) in image.iter_mut().enumerate() {
        let [base, ours, theirs] = programs.map(|it| data_at(it, offset));
        match pick(base, ours, theirs)? {
            0 => {}
            _ if offset < combined.used() + size_of::<LineNumber>() => return None,
            data => *byte = data,
        }
    }
    combined.replace(&image).ok().map(|()| combined)
}

/// What was poked at `offset`, if that is behind the listing.
fn data_at(program: &Program, offset: usize) -> u8 {
    program.bytes().get(offset).filter(|_| offset >= program.used()).copied().unwrap_or(0)
}

fn moves_a_line(old: &Lines, new: &Lines) -> bool {
    let left = |from: &Lines, to: &Lines| -> BTreeSet<Vec<u8>> {
        let changed = from.iter().filter(|&(number, text)| to.get(number) != Some(text));
        changed.map(|(_, text)| text.clone()).collect()
    };
    is_renumbering(old, new) || !left(old, new).is_disjoint(&left(new, old))
}

fn is_renumbering(old: &Lines, new: &Lines) -> bool {
    let words = |text: &Vec<u8>| -> Vec<u8> {
        text.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect()
    };
    old.keys().ne(new.keys()) && old.values().map(words).eq(new.values().map(words))
}

fn lines_of(program: &Program) -> Lines {
    program.lines().map(|line| (line.number, line.text.to_vec())).collect()
}

fn trimmed_lines_of(program: &Program) -> Lines {
    program.lines().map(|line| (line.number, line.text.trim_ascii_end().to_vec())).collect()
}

/// A line as a row of a listing file.
fn spelt(number: LineNumber, text: &[u8]) -> String {
    let record = Program::record(number, text).unwrap_or_default();
    listing::to_text(&record).lines().next().unwrap_or_default().into()
}

/// Makes the rows that gave the `old` lines give the `new` ones. `afresh` respells unchanged lines
/// too, for a file whose padding or spelling cannot be mixed with ours.
fn edit(mut rows: Rows, old: &Lines, new: &Lines, afresh: bool) -> Rows {
    let holders: BTreeMap<LineNumber, usize> = old
        .iter()
        .filter_map(|(&number, text)| Some((number, rows.holder(number, text)?)))
        .collect();
    // After `RENUM` each line keeps its row, and so the comments around it.
    let successors: BTreeMap<LineNumber, LineNumber> = match is_renumbering(old, new) {
        true => old.keys().copied().zip(new.keys().copied()).collect(),
        false => old.keys().filter(|it| new.contains_key(it)).map(|&it| (it, it)).collect(),
    };
    let mut places: Vec<Vec<Row>> = rows.all.iter().map(|row| vec![row.clone()]).collect();
    let mut placed = BTreeMap::new();
    for (number, &index) in &holders {
        let (row, successor) = (&rows.all[index], successors.get(number));
        placed.extend(successor.map(|&successor| (successor, index)));
        if !afresh && successor == Some(number) && new[number] == old[number] {
            continue;
        }
        places[index] = Vec::from_iter(row.has_more_than_the_machine().then(|| row.as_comment()));
        // An earlier row with this number must not come back to life.
        if !new.contains_key(number) && rows.numbered(*number).count() > 1 {
            places[index].push(rows.row(number.to_string()));
        }
        places[index].extend(successor.map(|it| rows.row(spelt(*it, &new[it]))));
    }
    let first = holders.values().min().copied().unwrap_or(places.len());
    let mut top = Vec::new();
    for (&number, text) in new.iter().filter(|(number, _)| !placed.contains_key(number)) {
        let before = placed.range(..number).next_back().map(|(_, &index)| index);
        // It must also follow any row that deletes its number.
        let deleter = rows.numbered(number).filter(|&it| rows.all[it].is_only_a_number()).last();
        let place = before.max(deleter).map_or(&mut top, |index| &mut places[index]);
        place.push(rows.row(spelt(number, text)));
    }
    places.insert(first, top);
    rows.all = places.concat();
    rows
}

/// The file, with `POKE`s for any data behind the listing that differs, if it then gives `program`.
fn finish(mut rows: Rows, program: &Program, lines: fn(&Program) -> Lines) -> Option<Vec<u8>> {
    let load = |rows: &Rows| {
        program_in(&rows.to_bytes(), program.capacity()).filter(|it| lines(it) == lines(program))
    };
    let differences = |loaded: Program| -> Vec<usize> {
        let behind = program.used().max(loaded.used())..program.bytes().len();
        behind.filter(|&offset| loaded.bytes()[offset] != program.bytes()[offset]).collect()
    };
    let differing = differences(load(&rows)?);
    let runs = differing.chunk_by(|left, right| left + 1 == *right);
    for run in runs.flat_map(|run| run.chunks(BYTES_A_POKE)) {
        let bytes: String = run.iter().map(|&it| format!(",{}", program.bytes()[it])).collect();
        let address = (Address::PROGRAM + run[0]).0;
        rows.all.push(rows.row(format!("POKE #{address:X}{bytes}{POKE_MARK}")));
    }
    (differing.is_empty() || differences(load(&rows)?).is_empty()).then(|| rows.to_bytes())
}
