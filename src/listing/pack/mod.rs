//! The numbered listing to send to a real board, shrunk if asked.

mod minify;
mod proof;
mod squeeze;

use super::analysis::Code;
use super::analysis::footprint::Effort;
use super::line::Line;
use super::load::erases;
use super::problem::{Obstacle, Problem, ProblemKind};
use super::{Listing, directives, export, keystrokes, parse};
use crate::machine::{Capacity, PROMPT_LINE_LENGTH, code};

impl Listing {
    /// The same program in fewer bytes, and why any of it was left as it is.
    pub fn minified(&self) -> (Self, Vec<Problem>) {
        self.minified_with(Some(Effort::Thorough))
    }

    /// The same, taking it on trust that the program leaves its own text alone.
    pub fn minified_unproved(&self) -> (Self, Vec<Problem>) {
        self.minified_with(None)
    }

    /// Whether it sets `M`, as a player must.
    pub fn may_be_player(&self) -> bool {
        Code::of(self).is_some_and(|code| code.may_be_player())
    }

    fn minified_with(&self, proof: Option<Effort>) -> (Self, Vec<Problem>) {
        let unchanged = |place, obstacle| {
            (self.clone(), vec![Problem { place, kind: ProblemKind::NotMinified(obstacle) }])
        };
        if self.image.is_some() && !self.is_slot {
            return unchanged(None, Obstacle::PokedLines);
        }
        let body = self.body_rows();
        let (mut above, mut below) = (Vec::new(), Vec::new());
        for command in self.commands() {
            // An error before a `NEW` may keep it from erasing the lines above.
            if body.contains(&command.row) || command.row > body.start && erases(command) {
                return unchanged(Some(command.start()), Obstacle::CommandAmongLines);
            }
            if command.row < body.start { &mut above } else { &mut below }.push(command.clone());
        }
        let Some(code) = Code::of(self) else { return unchanged(None, Obstacle::FitsNoMachine) };
        let mut notes = Vec::new();
        let contact = proof.and_then(|effort| self.first_contact(&code, effort));
        let Some(lines) = minify::minify(&code, contact.as_ref(), &mut notes) else {
            return (self.clone(), notes);
        };
        let lines = [Vec::from_iter(self.game_comment()), above, lines, below].concat();
        let smaller = Self { lines, image: None, ..self.clone() };
        (if smaller.size() <= self.size() { smaller } else { self.clone() }, notes)
    }

    /// An unnumbered comment that names the game, if no line of the program does. It takes no room.
    fn game_comment(&self) -> Option<Line> {
        let game = self.game().filter(|&game| Some(game) != self.stored_game())?;
        let text = format!("'{}", directives::naming(game)).into_bytes();
        Some(Line { row: 1, first_column: 1, text, ..Line::default() })
    }

    /// What is typed, in order: each number once, and no unnumbered comment but the game's name.
    fn typed_lines(&self) -> Vec<Line> {
        let mut typed = Vec::from_iter(self.game_comment());
        for (index, stage) in self.stages().into_iter().enumerate() {
            // Only a line of an earlier stage is there to be deleted.
            typed.extend(
                stage
                    .lines
                    .into_values()
                    .filter(|line| index > 0 || !line.is_blank())
                    .chain(stage.command)
                    .cloned(),
            );
        }
        typed
    }

    /// The listing in Unicode, as an editor shows it.
    pub fn to_unicode(&self) -> String {
        let lines = self.typed_lines();
        let rows = lines.iter().map(|line| export::line_to_text(line.number, &line.text) + "\n");
        let text: String = rows.collect();
        self.name_comment(text.as_bytes()).unwrap_or_default() + &text
    }

    /// An unnumbered comment with the program's name, if `packed` has lost that. It takes no room.
    fn name_comment(&self, packed: &[u8]) -> Option<String> {
        let name = self.name()?;
        let is_kept = parse(packed).is_ok_and(|again| again.name().as_ref() == Some(&name));
        (!is_kept).then(|| format!("'{}{name}\n", directives::NAME))
    }

    /// `packed`, which is in the machine's bytes, with the program's name.
    fn with_name(&self, packed: Vec<u8>, warnings: &mut Vec<Problem>) -> Vec<u8> {
        match self.name_comment(&packed) {
            // A real board ignores the comment, so it may be in UTF-8 unless the rest has kana.
            Some(comment) if packed.is_ascii() => [comment.into_bytes(), packed].concat(),
            Some(comment) => {
                let is_missing = |&c: &char| c != '?' && keystrokes(&format!("'{c}")) == b"'?";
                let missing = comment.chars().find(is_missing);
                warnings.extend(
                    missing.map(ProblemKind::MissingCharacterInComment).map(Problem::with_file),
                );
                [keystrokes(&comment), packed].concat()
            }
            None => packed,
        }
    }

    /// Bytes that are the same for two listings that differ only in comments and layout.
    pub fn essence(&self) -> Vec<u8> {
        let (shortest, mut bytes) = (self.minified_with(Some(Effort::Quick)).0, Vec::new());
        for line in shortest.typed_lines().iter().filter(|line| !line.is_idle()) {
            bytes.extend(line.number.unwrap_or(0).to_le_bytes());
            bytes.extend(line.text.iter().chain(b"\n"));
        }
        bytes
    }

    /// The listing in the machine's own bytes, and what a real board would make of it differently.
    pub fn to_machine_bytes(&self) -> (Vec<u8>, Vec<Problem>) {
        let (mut bytes, mut warnings) = (Vec::new(), Vec::new());
        for line in self.typed_lines() {
            let start = bytes.len();
            bytes.extend(line.number.iter().flat_map(|number| format!("{number} ").into_bytes()));
            bytes.extend(&line.text);
            if bytes.len() - start > PROMPT_LINE_LENGTH {
                warnings.push(Problem::at(line.start(), ProblemKind::TooLongForRealBoard));
            }
            if let Some(at) = line.text.iter().position(|&byte| code::is_editing_key(byte)) {
                warnings.push(Problem::at(line.place(at), ProblemKind::EditingKey(line.text[at])));
            }
            bytes.push(code::ENTER);
        }
        let bytes = self.with_name(bytes, &mut warnings);
        let program = |listing: &Self| listing.program_bytes(Capacity::LARGEST).ok();
        if program(self)
            .is_some_and(|own| parse(&bytes).ok().and_then(|again| program(&again)) != Some(own))
        {
            warnings.push(Problem::with_file(ProblemKind::BytesLoadDifferently));
        }
        super::problem::abridge(&mut warnings);
        (bytes, warnings)
    }
}

#[cfg(test)]
mod tests;
