//! A game written on a diagram of the board, with each move's number on its square.

use unicode_normalization::UnicodeNormalization;

use crate::games::Square;

/// The move numbers of a row, with `None` for an empty square or one of the first discs.
fn row(line: &str) -> Option<Vec<Option<u8>>> {
    let line: String = line.chars().take(200).nfkc().collect();
    let mut cells: Vec<_> =
        match ['|', ',', '\t'].into_iter().find(|&it| line.matches(it).count() >= 7) {
            Some(between) => line.split(between).map(str::trim).collect(),
            None => line.split_whitespace().collect(),
        };
    // What is left over is the row's own number, or the outside of a frame.
    match cells.len() {
        8 => {}
        9 | 10 => cells = cells[1..9].into(),
        _ => return None,
    }
    let number = |cell: &str| match cell.parse() {
        Ok(number) => Some(Some(number).filter(|&it| it > 0)),
        Err(_) => cell.chars().all(|c| "-._・*#()●○◯〇黒白xXoObBwW".contains(c)).then_some(None),
    };
    cells.into_iter().map(number).collect()
}

/// The moves of 64 squares as a line of a transcript. A number that is missing or there twice is
/// left as a slip at its place.
fn moves(numbers: &[Option<u8>]) -> Option<String> {
    let last = numbers.iter().flatten().copied().max()?;
    let squares = |wanted| (0..64).filter(move |&index| numbers[index] == Some(wanted));
    let name = |number| match Vec::from_iter(squares(number))[..] {
        [only] => format!("{} ", Square::from_index(only)),
        [] => "missing ".into(),
        _ => "repeated ".into(),
    };
    Some((1..=last).map(name).collect())
}

/// `text` with the first row of each diagram replaced by its moves. Every line keeps its number.
pub(super) fn written_out(text: &str) -> Option<String> {
    let mut lines: Vec<_> = text.lines().map(String::from).collect();
    let (mut places, mut numbers, mut is_changed) = (Vec::new(), Vec::new(), false);
    for index in 0..lines.len() {
        let is_rule =
            lines[index].contains("--") && lines[index].chars().all(|c| "-+| ".contains(c));
        match row(&lines[index]) {
            Some(row) => numbers.extend(row),
            None if is_rule && !places.is_empty() => {}
            None => {
                (places, numbers) = (Vec::new(), Vec::new());
                continue;
            }
        }
        places.push(index);
        if numbers.len() == 64 {
            if let Some(moves) = moves(&numbers) {
                places.iter().for_each(|&place| lines[place].clear());
                (lines[places[0]], is_changed) = (moves, true);
            }
            (places, numbers) = (Vec::new(), Vec::new());
        }
    }
    is_changed.then(|| lines.join("\n"))
}
