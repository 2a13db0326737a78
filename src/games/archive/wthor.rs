//! WTHOR, the binary format of the French federation's games.
//!
//! After a header of 16 bytes each game has 68: the numbers of its tournament, of black and of
//! white, black's discs, black's discs with a perfect ending, and 60 moves. Numbers are little-endian.

use encoding_rs::WINDOWS_1252;

use super::details::detail;
use super::draft::{Action, Draft, Step};
use super::{Archive, ArchiveError, Fault, Format, Games, MOST_GAMES};
use crate::games::Square;

const HEADER: usize = 16;
const GAME: usize = 68;
const PLAYER: usize = 20;
const TOURNAMENT: usize = 26;

/// The files that give the names of the numbers.
pub const PLAYERS_FILE: &str = "WTHOR.JOU";
pub const TOURNAMENTS_FILE: &str = "WTHOR.TRN";
/// Neither can be longer, in bytes.
pub const LARGEST_NAME_FILE: usize = HEADER + (TOURNAMENT << 16);

fn number(bytes: &[u8], at: usize) -> usize {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

pub(super) fn read(bytes: &[u8], games: &mut Games) -> Result<Option<Format>, ArchiveError> {
    let Some((header, body)) = bytes.split_at_checked(HEADER) else { return Ok(None) };
    let (count, names) = (number(header, 4) | number(header, 6) << 16, number(header, 8));
    let (year, size, is_puzzles) = (number(header, 10), header[12], header[13] == 1);
    // There is no signature, but no text has these zeros or begins with a century.
    let is_dated = matches!(header[0], 19..=21) && header[2] <= 12;
    match (header[7], names, size) {
        (0, _, _) if is_dated && is_puzzles => return Err(ArchiveError::WthorPuzzles),
        (0, 1.., 0) if is_dated && count == 0 => return Err(ArchiveError::WthorNames),
        (0, 0, 10) => return Err(ArchiveError::WthorLargeBoard),
        (0, 0, 0 | 8) if is_dated || body.len() == count * GAME => {}
        _ => return Ok(None),
    }
    if body.len() / GAME > MOST_GAMES {
        return Err(ArchiveError::TooManyGames);
    }
    for (index, game) in body.chunks_exact(GAME).enumerate() {
        let is_padding = index >= count && game.iter().all(|&byte| byte == game[0]);
        if !is_padding {
            games.add(draft(game, year))?;
        }
    }
    if body.len() / GAME < count {
        let mut missing = Draft::default();
        missing.fail(None, Fault::CutShort);
        games.add(missing)?;
    }
    Ok(Some(Format::Wthor))
}

fn draft(game: &[u8], year: usize) -> Draft {
    let mut draft = Draft::default();
    let details = &mut draft.details;
    [details.event, details.black, details.white] =
        [0, 2, 4].map(|at| Some(format!("#{}", number(game, at))));
    details.date = (year > 0).then(|| year.to_string());
    details.result = 64u8.checked_sub(game[6]).map(|white| format!("{}-{white}", game[6]));
    // A move is ten times its row plus its column, both from 1. Passes are left out.
    for code in game[8..].iter().map(|&code| usize::from(code)).filter(|&code| code > 0) {
        draft.push(match Square::at((code % 10).wrapping_sub(1), (code / 10).wrapping_sub(1)) {
            Some(square) => Step::new(Action::Play(square), &square.to_string(), None),
            None => Step::new(Action::Stray, &code.to_string(), None),
        });
    }
    draft
}

/// Replaces the numbers of a WTHOR file, such as `#12`, with the names that these two files have.
pub fn name_games(archive: &mut Archive, players: &[u8], tournaments: &[u8]) {
    let name = |label: &mut Option<String>, file: &[u8], width: usize| {
        let number = label.as_ref().and_then(|it| it.strip_prefix('#')?.parse::<u16>().ok());
        let entry = number.and_then(|it| file.get(HEADER..)?.chunks_exact(width).nth(it.into()));
        let bytes = entry.and_then(|entry| entry.split(|&byte| byte == 0).next());
        let text = WINDOWS_1252.decode_without_bom_handling(bytes.unwrap_or_default()).0;
        *label = detail(&text).or(label.take());
    };
    for game in &mut archive.games {
        name(&mut game.details.black, players, PLAYER);
        name(&mut game.details.white, players, PLAYER);
        name(&mut game.details.event, tournaments, TOURNAMENT);
    }
}
