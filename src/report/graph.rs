//! Who was ahead through a game, as text and as SVG.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::escaped;
use super::svg::{Canvas, INK, QUIET};
use crate::games::{Color, Game};
use crate::i18n::{Language, Message, msg};

/// The least lead that reaches each row of the text, from the middle line outwards.
const ROWS: [i32; 5] = [1, 4, 9, 16, 36];
/// The size of the drawing without its labels, and the room for those on its left, in pixels.
const WIDTH: usize = 660;
const HEIGHT: usize = 200;
const LABELS: usize = 84;

#[derive(Debug, Serialize)]
pub struct Graph {
    pub game: Game,
    /// Before the first move, and then after each. `None` where nothing is known yet.
    pub leads: Vec<Option<Lead>>,
    /// The numbers of the moves to point out.
    pub marked: Vec<usize>,
}

/// What a position is worth to black.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Lead {
    pub value: i32,
    pub is_proven: bool,
    /// Where it is drawn, from -1 to 1.
    pub height: f64,
}

impl Lead {
    pub fn new(game: Game, value: i32, is_proven: bool) -> Self {
        // The square root gives room to the small leads, where games are decided.
        let size = match game {
            Game::Reversi => (f64::from(value.abs().min(64)) / 64.0).sqrt(),
            Game::TicTacToe => 0.75,
        };
        Self { value, is_proven, height: size * f64::from(value.signum()) }
    }
}

impl Graph {
    fn moves(&self) -> usize {
        self.leads.len().saturating_sub(1)
    }

    fn has_estimates(&self) -> bool {
        self.leads.iter().flatten().any(|lead| !lead.is_proven)
    }

    fn rows(&self) -> &'static [i32] {
        if self.game == Game::Reversi { &ROWS } else { &ROWS[..1] }
    }

    /// The name of the line at which `side` leads by `lead`.
    fn label(&self, side: Color, lead: i32, language: Language) -> String {
        let name = self.game.side(side);
        match self.game {
            Game::Reversi => format!("{} +{lead}", name.get(language)),
            Game::TicTacToe => msg!("{name} wins", "{name} の勝ち", name).get(language).into(),
        }
    }

    pub(super) fn lines(&self, language: Language) -> Vec<String> {
        let step = (60 / self.moves().max(1)).clamp(1, 4);
        let line = |label: &str, cell: &dyn Fn(usize, Option<Lead>) -> String| {
            let cells = self.leads.iter().enumerate().skip(1);
            let cells: String = cells.map(|(number, &lead)| cell(number, lead)).collect();
            format!("{}{label} {cells}", " ".repeat(11usize.saturating_sub(label.width())))
        };
        let bars = |side: Color, least: i32| {
            let sign = if side == Color::Black { 1 } else { -1 };
            line(&self.label(side, least, language), &|_, lead| {
                let lead = lead.filter(|lead| sign * lead.value >= least);
                lead.map_or(" ", |lead| if lead.is_proven { "█" } else { "░" }).repeat(step)
            })
        };
        let axis = line("", &|number, lead| {
            let plain = lead.map_or(".", |lead| if lead.is_proven { "=" } else { "~" });
            let first = if self.marked.contains(&number) { "!" } else { plain };
            first.to_owned() + &plain.repeat(step - 1)
        });
        let mut numbers = line(msg!("move", "手").get(language), &|_, _| String::new());
        let (left, every) = (numbers.width(), if step > 2 { 1 } else { 10 });
        for number in (1..=self.moves()).filter(|&it| it == 1 || it % every == 0) {
            numbers += &" ".repeat((left + (number - 1) * step).saturating_sub(numbers.width()));
            numbers += &number.to_string();
        }
        let above = self.rows().iter().rev().map(|&least| bars(Color::Black, least));
        let below = self.rows().iter().map(|&least| bars(Color::White, least));
        let keys = [
            self.has_estimates().then(|| {
                msg!(
                    "░ and ~ are estimates; █ and = are proven.",
                    "░ と ~ は予想、█ と = は読み切った値です。"
                )
            }),
            (!self.marked.is_empty()).then(|| msg!("! is a key move.", "! は、分かれ目の手です。")),
        ];
        let key = Message::sentences(keys.into_iter().flatten());
        let key = (!key.is_empty()).then(|| format!("  {}", key.get(language)));
        above.chain([axis]).chain(below).chain([numbers]).chain(key).collect()
    }

    pub(super) fn html(&self, language: Language) -> String {
        let mut canvas = Canvas::default();
        self.draw(&mut canvas, 0, language);
        let name = msg!("Who was ahead after each move", "それぞれの手のあとの、リードのグラフ");
        format!(
            "<figure class=\"graph\" role=\"img\" aria-label=\"{}\">{}</figure>",
            escaped(name.get(language)),
            canvas.finish(12, language, "")
        )
    }

    /// Draws it `left` from the edge, and moves the canvas down past it.
    pub(super) fn draw(&self, canvas: &mut Canvas, left: usize, language: Language) {
        let (top, step) = (canvas.top + 12, WIDTH as f64 / self.moves().max(1) as f64);
        let y = |height: f64| top as f64 + (1.0 - height) * HEIGHT as f64 / 2.0;
        let x = |number: usize| (left + LABELS) as f64 + (number as f64 - 0.5) * step;
        canvas.rectangle((left + LABELS, top), (WIDTH, HEIGHT), r##"rx="6" fill="#9cc7b4""##);
        for &lead in self.rows().iter().filter(|&&lead| self.rows() == [1] || lead % 4 == 0) {
            for (side, sign) in Color::BOTH.into_iter().zip([1, -1]) {
                let y = y(Lead::new(self.game, sign * lead, true).height);
                let start = left + LABELS;
                canvas.add(format!(r##"<path d="M{start} {y}h{WIDTH}" stroke="#86b5a0"/>"##));
                canvas.text((left, y as usize + 5), 14, QUIET, &self.label(side, lead, language));
            }
        }
        for (number, lead) in self.leads.iter().enumerate().skip(1) {
            let Some(Lead { value, is_proven, height }) = *lead else { continue };
            let ink = if value > 0 { INK } else { "#fff" };
            let style = match is_proven {
                true => format!(r#"class="proven" fill="{ink}""#),
                false => format!(
                    r#"class="estimate" fill="{ink}" fill-opacity=".3" stroke="{ink}" stroke-dasharray="3 2""#
                ),
            };
            let (x, width) = (x(number) - step * 0.4, step * 0.8);
            let (y, height) = (y(height.max(0.0)), height.abs() * HEIGHT as f64 / 2.0);
            canvas.add(format!(
                r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {style}/>"#
            ));
        }
        canvas.add(format!(r#"<path d="M{} {}h{WIDTH}" stroke="{INK}"/>"#, left + LABELS, y(0.0)));
        for &number in &self.marked {
            let (x, y) = (x(number), y(self.leads[number].map_or(0.0, |it| it.height) * 0.9));
            canvas.add(format!(r##"<circle cx="{x:.1}" cy="{y:.1}" r="10" fill="#b3341f"/>"##));
            canvas.centred((x as usize, y as usize + 4), 11, "#fff", &number.to_string());
        }
        canvas.top = top + HEIGHT + 18;
        let every = if self.moves() > 20 { 10 } else { 1 };
        for number in (1..=self.moves()).filter(|&it| it == 1 || it % every == 0) {
            canvas.centred((x(number) as usize, canvas.top), 13, QUIET, &number.to_string());
        }
        if self.has_estimates() {
            canvas.top += 22;
            let key = msg!(
                "Dashed bars are estimates, and solid ones are proven.",
                "点線のぼうは予想、ぬりつぶしたぼうは読み切った値です。"
            );
            canvas.text((left + LABELS, canvas.top), 14, QUIET, key.get(language));
        }
    }
}
