//! Scores against the number of games that a player has learnt from, as text and as SVG.

use unicode_width::UnicodeWidthStr;

use super::plots::LINE_COLORS;
use super::svg::QUIET;
use super::{Estimate, Unit, escaped};
use crate::i18n::{Language, Message, msg};
use crate::text::{grouped, printable};

/// How each line is told from the other without its colour: by its mark in text, its colour in a
/// terminal, and its dashes in SVG.
const PENS: [(char, u8, &str); 2] = [('●', 36, "none"), ('o', 208, "7 5")];
/// The rows of the text, one for each tenth of the points.
const ROWS: usize = 11;
/// The columns that the scale takes, left of the text's lines.
const SCALE_COLUMNS: usize = 6;

pub struct LearningCurve {
    /// Where the axis of games ends.
    pub games: u64,
    /// Each opponent's name, and the score against it after so many games, in their order.
    pub lines: [(Message, Vec<(u64, Estimate)>); 2],
}

impl LearningCurve {
    /// How far along the axis `games` is, from 0 to 1.
    fn along(&self, games: u64) -> f64 {
        games as f64 / self.games.max(1) as f64
    }

    /// The score of `points` in each of `columns`, as far as they reach.
    fn scores_by_column(&self, points: &[(u64, Estimate)], columns: usize) -> Vec<f64> {
        let mut scores: Vec<f64> = Vec::new();
        for &(games, Estimate { value, .. }) in points {
            let column = (self.along(games) * (columns - 1) as f64).round() as usize;
            let (from, steps) = (*scores.last().unwrap_or(&value), column + 1 - scores.len());
            // Of several points in the first column, the one before any training is kept.
            if steps == 0 && column > 0 {
                scores[column] = value;
            }
            scores.extend((1..=steps).map(|it| from + (value - from) * it as f64 / steps as f64));
        }
        scores
    }

    /// The lines and their axes, every row `width` columns wide.
    pub fn plot(&self, width: usize, language: Language, is_colored: bool) -> Vec<String> {
        let columns = width - SCALE_COLUMNS;
        let mut cells = vec![vec![None; columns]; ROWS];
        for (line, (_, points)) in self.lines.iter().enumerate().rev() {
            for (column, score) in self.scores_by_column(points, columns).into_iter().enumerate() {
                let cell = &mut cells[((1.0 - score) * (ROWS - 1) as f64).round() as usize][column];
                // Where the two run together they take turns.
                if cell.is_none() || column % 2 == 0 {
                    *cell = Some(line);
                }
            }
        }
        let row = |(index, row): (usize, &Vec<Option<usize>>)| {
            let scale = match index % 5 {
                0 => format!("{:3}% ┤", 100 - 10 * index),
                _ => "     │".into(),
            };
            let blank = if index == ROWS / 2 { "·" } else { " " };
            let cell = |line: &Option<usize>| line.map_or(blank.into(), |it| mark(it, is_colored));
            scale + &row.iter().map(cell).collect::<String>()
        };
        let end = msg!("{games} games", "{games} 試合", games = grouped(self.games));
        let gap = " ".repeat((columns - 1).saturating_sub(end.get(language).width()));
        let axis = [
            format!("     └{}", "─".repeat(columns)),
            format!("      0{gap}{}", end.get(language)),
        ];
        cells.iter().enumerate().map(row).chain(axis).collect()
    }

    /// Each line's mark, name and latest score.
    pub fn legend(&self, language: Language, is_colored: bool) -> Vec<String> {
        let entry = |line| {
            format!("  {} {}", mark(line, is_colored), printable(self.entry(line).get(language)))
        };
        [0, 1].map(entry).into()
    }

    /// One line's name and latest score.
    pub fn entry(&self, line: usize) -> Message {
        let (name, points) = &self.lines[line];
        match points.last().map(|&(_, score)| Unit::Score.show_estimate(score)) {
            Some(score) => msg!("against {name}: {score}", "{name} に対して {score}", name, score),
            None => msg!("against {name}", "{name} に対して", name),
        }
    }

    /// A figure with its legend. The band around each line is its 95% interval.
    pub fn html(&self, language: Language) -> String {
        const LEFT: f64 = 46.0;
        const TOP: f64 = 10.0;
        const WIDTH: f64 = 400.0;
        const HEIGHT: f64 = 210.0;
        let place = |along: f64, score: f64| (LEFT + along * WIDTH, TOP + (1.0 - score) * HEIGHT);
        let point = |games: u64, score: f64| {
            let (x, y) = place(self.along(games), score);
            format!("{x:.1},{y:.1} ")
        };
        let text = |(x, y): (f64, f64), anchor: &str, words: &str| {
            format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
        };
        let mut svg = String::new();
        for quarter in 0..=4 {
            let (x, y) = place(0.0, f64::from(quarter) / 4.0);
            let ink = if quarter == 2 { "#b9c2be" } else { "#e8ebe8" };
            svg += &format!(r#"<path d="M{x} {y}h{WIDTH}" stroke="{ink}"/>"#);
            svg += &text((x - 6.0, y + 5.0), "end", &format!("{}%", 25 * quarter));
        }
        let under = |along| (place(along, 0.0).0, TOP + HEIGHT + 20.0);
        svg += &text(under(0.0), "middle", "0");
        svg += &text(under(0.5), "middle", msg!("games learnt from", "学習した試合").get(language));
        svg += &text(under(1.0), "end", &grouped(self.games));

        let mut legend = String::new();
        for (line, (_, points)) in self.lines.iter().enumerate() {
            let ink = format!("#{:06x}", LINE_COLORS[line]);
            let pen = format!(
                r#"fill="none" stroke="{ink}" stroke-width="3" stroke-dasharray="{}""#,
                PENS[line].2
            );
            let highs = points.iter().map(|(games, it)| point(*games, it.span().high));
            let lows = points.iter().rev().map(|(games, it)| point(*games, it.span().low));
            let band: String = highs.chain(lows).collect();
            let middle: String = points.iter().map(|(games, it)| point(*games, it.value)).collect();
            svg += &format!(r#"<polygon points="{band}" fill="{ink}" opacity="0.15"/>"#);
            svg += &format!(r#"<polyline points="{middle}" {pen} stroke-linejoin="round"/>"#);
            if let Some(&(games, score)) = points.last() {
                let (x, y) = place(self.along(games), score.value);
                svg += &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="5" fill="{ink}"/>"#);
            }
            legend += &format!(
                r#"<span><svg viewBox="0 0 19 8" aria-hidden="true"><path d="M0 4h19" {pen}/></svg>{}</span>"#,
                escaped(self.entry(line).get(language))
            );
        }
        format!(
            "<figure class=\"learning\"><svg viewBox=\"0 0 456 248\" role=\"img\" aria-label=\"{}\" \
             font-size=\"13\" fill=\"{QUIET}\">{svg}</svg><figcaption>{legend}</figcaption></figure>",
            msg!("The learning curve", "学習曲線").get(language)
        )
    }
}

fn mark(line: usize, is_colored: bool) -> String {
    let (mark, color, _) = PENS[line];
    if is_colored { format!("\x1b[38;5;{color}m{mark}\x1b[0m") } else { mark.into() }
}
