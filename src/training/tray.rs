//! A sight square by square, with what has changed, for a screen that draws it in its own way.

use serde::Serialize;

use super::Sight;
use crate::analysis::visible_rows;
use crate::games::{Color, Game, Square};
use crate::i18n::{Message, msg};
use crate::report::Label;
use crate::text::signed;

#[derive(Serialize)]
pub struct Tray {
    pub game: Game,
    pub title: Message,
    pub key: Message,
    pub has_beads: bool,
    pub has_weights: bool,
    pub rows: Vec<Vec<Compartment>>,
}

#[derive(Serialize)]
pub struct Compartment {
    pub square: Square,
    pub is_hole: bool,
    /// Weights are the same in every position, so they are shown with no pieces and no legal squares.
    pub piece: Option<Color>,
    pub is_legal: bool,
    pub number: Option<i32>,
    /// How much the number has grown.
    pub change: i32,
    /// From 0 to 1.
    pub heat: f64,
    /// That of its beads or its heat, as CSS writes it.
    pub color: String,
    /// Whether the learner played here.
    pub is_chosen: bool,
    /// All of that in words, for those who cannot see it.
    pub description: Message,
}

impl Tray {
    pub fn new(sight: &Sight, before: Option<&Sight>, chosen: Option<Square>) -> Self {
        let (position, has_weights) = (sight.position, sight.has_weights());
        let compartment = |square: Square| {
            let number = sight.number_at(square);
            let earlier = before.and_then(|it| it.number_at(square));
            let change = number.zip(earlier).map_or(0, |(now, then)| now.saturating_sub(then));
            let heat = sight.heat(number.unwrap_or(0));
            let piece = position.disc_at(square).filter(|_| !has_weights);
            let description = match (number, piece) {
                (Some(number), _) if change != 0 => {
                    Message::verbatim(format!("{square}: {number} ({})", signed(change)))
                }
                (Some(number), _) => Message::verbatim(format!("{square}: {number}")),
                (_, Some(color)) => {
                    msg!("{square}: {side}", "{square}: {side}", side = position.game().side(color))
                }
                _ => Message::verbatim(square),
            };
            Compartment {
                square,
                is_hole: position.holes().contains(square),
                piece,
                is_legal: !has_weights && position.moves().contains(square),
                number,
                change,
                heat: heat.0,
                color: if sight.has_beads() {
                    Label::bead_color(square).into()
                } else {
                    heat.css()
                },
                is_chosen: !has_weights && chosen == Some(square),
                description,
            }
        };
        let row = |row: Vec<Square>| row.into_iter().map(compartment).collect();
        Self {
            game: position.game(),
            title: sight.title(),
            key: sight.key(),
            has_beads: sight.has_beads(),
            has_weights,
            rows: visible_rows(&position).into_iter().map(row).collect(),
        }
    }
}
