//! An explanation as a picture: the heat map, and under it the tree from left to right.

use super::{Explained, Node, are_leaves, bounded, heat_color};
use crate::analysis::visible_rows;
use crate::arena::report::escaped;
use crate::games::{Color, Game, Square};
use crate::text::count;

const MARGIN: usize = 24;
const LINE_HEIGHT: usize = 20;
/// A generous guess at a character's width, since the font is the viewer's.
const CHARACTER_WIDTH: usize = 8;
const CELL: usize = 56;
const BOX_WIDTH: usize = 76;
const BOX_HEIGHT: usize = 34;
const ROW_HEIGHT: usize = 50;
const LEVEL_WIDTH: usize = BOX_WIDTH + 36;
const LEAF_GAP: usize = 6;

const STYLE: &str = "text{font:14px sans-serif;fill:#1b1b1b}.title{font-size:18px;font-weight:bold}\
    .mid{text-anchor:middle}.small{font-size:10px}.label{fill:#666}.score{font-weight:bold}\
    .cell{stroke:#8b9590}.chosen{fill:none;stroke:#1b1b1b;stroke-width:4}\
    .mark{fill:none;stroke:#333;stroke-width:4;stroke-linecap:round}\
    .edge{fill:none;stroke:#888}.node rect{stroke:#888}.best rect,.edge.best{stroke:#1b1b1b;stroke-width:2.5}\
    .pruned rect,.edge.pruned{fill:none;stroke:#c0392b;stroke-dasharray:4 3}.pruned text{fill:#c0392b}";

/// A picture that grows to hold what is put on it.
#[derive(Default)]
struct Canvas {
    /// Drawn first: a pruned edge must not cover one that shares its way.
    under: String,
    body: String,
    /// Drawn last: the edges to the moves that were picked.
    over: String,
    right: usize,
    /// Where the next thing goes.
    top: usize,
}

impl Canvas {
    fn add(&mut self, element: String) {
        self.body += &element;
        self.body.push('\n');
    }

    fn text(&mut self, x: usize, y: usize, class: &str, text: &str) {
        self.add(format!(r#"<text x="{x}" y="{y}" class="{class}">{}</text>"#, escaped(text)));
    }

    fn paragraph(&mut self, lines: &[String], class: &str) {
        for line in lines {
            self.top += LINE_HEIGHT;
            self.text(MARGIN, self.top, class, line);
            let width = unicode_width::UnicodeWidthStr::width(line.as_str()) * CHARACTER_WIDTH;
            self.right =
                self.right.max(MARGIN + if class == "title" { width * 3 / 2 } else { width });
        }
    }

    fn rectangle(&mut self, (x, y): (usize, usize), (width, height): (usize, usize), more: &str) {
        self.add(format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {more}/>"#));
        self.right = self.right.max(x + width);
    }
}

fn fill(heat: f64) -> String {
    let [red, green, blue] = heat_color(heat);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl Explained {
    pub fn svg(&self) -> String {
        let mut canvas = Canvas { top: MARGIN / 2, ..Canvas::default() };
        canvas.paragraph(&[self.headline()], "title");
        canvas.top += LINE_HEIGHT / 4;
        canvas.paragraph(&self.remarks(), "");
        self.draw_board(&mut canvas);
        if !self.tree.is_empty() {
            canvas.top += LINE_HEIGHT;
            canvas.paragraph(&self.tree_key(), "");
            canvas.paragraph(&["A heavy outline marks each pick; ≤ and ≥ are bounds.".into()], "");
            canvas.top += LINE_HEIGHT * 3 / 2;
            let top = canvas.top;
            let nodes = count(self.nodes.unwrap_or(0), "node");
            draw_box(&mut canvas, (MARGIN, top), "node", "#eee", ["now", &nodes]);
            self.draw_branches(&mut canvas, &self.tree, 1);
        }
        let (width, height) = (canvas.right + MARGIN, canvas.top + MARGIN);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\">\n<title>{}</title>\n<style>{STYLE}</style>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}{}{}</svg>\n",
            escaped(&self.headline()),
            canvas.under,
            canvas.body,
            canvas.over
        )
    }

    fn draw_board(&self, canvas: &mut Canvas) {
        let rows = visible_rows(&self.position);
        let (left, top) = (MARGIN + LINE_HEIGHT, canvas.top + 2 * LINE_HEIGHT);
        let first = rows[0][0];
        let corner = |square: Square| {
            let (column, row) = (square.column() - first.column(), square.row() - first.row());
            (left + column * CELL, top + row * CELL)
        };
        for &square in &rows[0] {
            canvas.text(corner(square).0 + CELL / 2, top - 6, "mid label", &format!("{square:.1}"));
        }
        for row in &rows {
            let number = (row[0].row() + 1).to_string();
            canvas.text(MARGIN + 6, corner(row[0]).1 + CELL / 2 + 5, "mid label", &number);
            for &square in row.iter().filter(|&&square| !self.position.holes().contains(square)) {
                self.draw_square(canvas, square, corner(square));
            }
        }
        canvas.rectangle(corner(self.square), (CELL, CELL), r#"class="chosen""#);
        canvas.top = top + rows.len() * CELL;
        if !self.scores.is_empty() {
            draw_scale(canvas, (left + rows[0].len() * CELL + MARGIN, top));
        }
    }

    fn draw_square(&self, canvas: &mut Canvas, square: Square, (x, y): (usize, usize)) {
        let (game, score) = (self.position.game(), self.score_of(square));
        let plain = if game == Game::Reversi { "#d5e3d8" } else { "#f4f4f4" };
        let color = score.map_or(plain.into(), |score| fill(self.heat(score.value)));
        canvas.rectangle((x, y), (CELL, CELL), &format!(r#"class="cell" fill="{color}""#));
        let (middle_x, middle_y) = (x + CELL / 2, y + CELL / 2);
        let circle = |radius: usize, more: &str| {
            format!(r#"<circle cx="{middle_x}" cy="{middle_y}" r="{radius}" {more}/>"#)
        };
        match (game, self.position.disc_at(square)) {
            (Game::Reversi, Some(color)) => {
                canvas.add(circle(21, &format!(r##"fill="{color}" stroke="#333""##)))
            }
            (Game::TicTacToe, Some(Color::White)) => canvas.add(circle(15, r#"class="mark""#)),
            (Game::TicTacToe, Some(Color::Black)) => canvas.add(format!(
                r#"<path class="mark" d="M{middle_x} {middle_y}m-14-14l28 28m0-28l-28 28"/>"#
            )),
            (_, None) if self.position.moves().contains(square) => {
                let text = score.map_or("?".into(), |score| bounded(score.value, score.bound));
                canvas.text(middle_x, middle_y + 5, "mid score", &text);
                canvas.text(x + 4, y + 13, "small label", &game.number_of(square).to_string());
            }
            (_, None) => {}
        }
    }

    /// Draws `nodes` to the right of their parent, whose row is the canvas's next, and moves the
    /// canvas down past them. Moves with no replies to show hang side by side from one line.
    fn draw_branches(&self, canvas: &mut Canvas, nodes: &[Node], level: usize) {
        let (parent_y, left) = (canvas.top + BOX_HEIGHT / 2, MARGIN + level * LEVEL_WIDTH);
        let parent_x = left - LEVEL_WIDTH + BOX_WIDTH;
        let (fork_x, in_a_row) = ((parent_x + left) / 2, level > 1 && are_leaves(nodes));
        for (index, node) in nodes.iter().enumerate() {
            let class = match node.value {
                None => "pruned",
                Some(_) if node.is_best => "best",
                Some(_) => "",
            };
            let (x, y) =
                (left + if in_a_row { index * (BOX_WIDTH + LEAF_GAP) } else { 0 }, canvas.top);
            let route = match in_a_row {
                true => format!("V{}H{}V{y}", y - 7, x + BOX_WIDTH / 2),
                false => format!("V{}H{x}", y + BOX_HEIGHT / 2),
            };
            let edge = format!(
                r#"<path class="edge {class}" d="M{parent_x} {parent_y}H{fork_x}{route}"/>"#
            );
            match node.value {
                None => canvas.under += &edge,
                Some(_) if node.is_best => canvas.over += &edge,
                Some(_) => canvas.add(edge),
            }

            let (color, note) = match node.value {
                None => ("none".into(), "pruned".into()),
                Some((value, _)) if level == 1 => {
                    (fill(self.heat(value).clamp(0.0, 1.0)), count(node.nodes, "node"))
                }
                Some(_) => {
                    (if level % 2 == 1 { "#eee" } else { "#fff" }.into(), count(node.nodes, "node"))
                }
            };
            draw_box(canvas, (x, y), &format!("node {class}"), &color, [&node.label(), &note]);
            if !in_a_row {
                self.draw_branches(canvas, &node.replies, level + 1);
            }
        }
        if in_a_row {
            canvas.top += ROW_HEIGHT;
        }
    }
}

fn draw_box(
    canvas: &mut Canvas,
    (x, y): (usize, usize),
    class: &str,
    color: &str,
    lines: [&str; 2],
) {
    canvas.add(format!(r#"<g class="{class}">"#));
    canvas.rectangle((x, y), (BOX_WIDTH, BOX_HEIGHT), &format!(r#"rx="5" fill="{color}""#));
    canvas.text(x + BOX_WIDTH / 2, y + 16, "mid", lines[0]);
    canvas.text(x + BOX_WIDTH / 2, y + 29, "mid small", lines[1]);
    canvas.add("</g>".into());
}

fn draw_scale(canvas: &mut Canvas, (x, y): (usize, usize)) {
    const STEPS: usize = 7;
    for step in 0..STEPS {
        let color = fill(1.0 - step as f64 / (STEPS - 1) as f64);
        canvas.rectangle(
            (x, y + step * LINE_HEIGHT),
            (14, LINE_HEIGHT),
            &format!(r#"fill="{color}""#),
        );
    }
    canvas.text(x + 20, y + 15, "label", "highest");
    canvas.text(x + 20, y + STEPS * LINE_HEIGHT - 5, "label", "lowest");
    canvas.right = canvas.right.max(x + 20 + "highest".len() * CHARACTER_WIDTH);
}
