//! A search tree, as text, as nested lists and as SVG.

use super::svg::{Canvas, INK};
use super::{Heat, escaped};
use crate::i18n::{Language, Message, Noun, count, msg};

const LEAVES_A_LINE: usize = 6;

const BOX_WIDTH: usize = 88;
const BOX_HEIGHT: usize = 36;
const ROW_HEIGHT: usize = 52;
const LEVEL_WIDTH: usize = BOX_WIDTH + 36;
const LEAF_GAP: usize = 6;

pub struct Tree {
    /// The side that makes the first moves, and the other.
    pub sides: [Message; 2],
    pub nodes: u64,
    pub moves: Vec<TreeMove>,
}

pub struct TreeMove {
    /// Such as `d3=5`, or just `d3` if it was pruned.
    pub label: Message,
    pub kind: MoveKind,
    pub heat: Option<Heat>,
    /// The positions looked at from this move on.
    pub nodes: u64,
    pub replies: Vec<TreeMove>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MoveKind {
    /// The side that makes it likes it best.
    Picked,
    Searched,
    Pruned,
}

impl TreeMove {
    fn starred_label(&self) -> Message {
        self.label.map(|it| it.to_owned() + if self.kind == MoveKind::Picked { "*" } else { "" })
    }
}

/// Whether `moves` may stand side by side: they are replies, and have none of their own to show.
fn are_leaves(moves: &[TreeMove], level: usize) -> bool {
    level > 0 && moves.iter().all(|it| it.replies.is_empty())
}

fn pruned() -> Message {
    msg!("pruned", "枝かり")
}

fn now() -> Message {
    msg!("now", "いま")
}

impl Tree {
    fn root(&self) -> Message {
        Message::list([now(), count(self.nodes, Noun::Node)])
    }

    pub(super) fn lines(&self, language: Language) -> Vec<String> {
        let below = self.branch_lines(&self.moves, 0, language);
        [self.root().get(language).into()].into_iter().chain(below).collect()
    }

    fn branch_lines(&self, moves: &[TreeMove], level: usize, language: Language) -> Vec<String> {
        let side = self.sides[level % 2].get(language);
        let label = |it: &&TreeMove| it.starred_label().get(language).to_owned();
        let (cut, searched): (Vec<_>, Vec<_>) =
            moves.iter().partition(|it| it.kind == MoveKind::Pruned);
        let mut rows: Vec<(String, &[TreeMove])> = Vec::new();
        if are_leaves(moves, level) {
            for chunk in searched.chunks(LEAVES_A_LINE) {
                let labels = Vec::from_iter(chunk.iter().map(label)).join(", ");
                rows.push((format!("{side} {labels}"), &[]));
            }
        } else {
            for one in searched {
                let nodes = count(one.nodes, Noun::Node);
                rows.push((
                    format!("{side} {}  ({})", label(&one), nodes.get(language)),
                    &one.replies,
                ));
            }
        }
        if !cut.is_empty() {
            let names = Vec::from_iter(cut.iter().map(label)).join(" ");
            rows.push((format!("{}: {names}", pruned().get(language)), &[]));
        }
        let mut lines = Vec::new();
        for (index, (text, replies)) in rows.iter().enumerate() {
            let (fork, stem) =
                if index + 1 < rows.len() { ("├─", "│ ") } else { ("└─", "  ") };
            lines.push(format!("{fork} {text}"));
            let below = self.branch_lines(replies, level + 1, language);
            lines.extend(below.iter().map(|line| format!("{stem} {line}")));
        }
        lines
    }

    pub(super) fn html(&self, language: Language) -> String {
        let (root, below) = (self.root(), self.branch_html(&self.moves, 0, language));
        format!("<div class=\"tree\"><b>{}</b>{below}</div>", escaped(root.get(language)))
    }

    fn branch_html(&self, moves: &[TreeMove], level: usize, language: Language) -> String {
        let quiet = |text: &Message| format!("<small>{}</small>", escaped(text.get(language)));
        let side = quiet(&self.sides[level % 2]);
        let chip = |it: &TreeMove| {
            let label = escaped(it.starred_label().get(language));
            let tint = it.heat.map(|heat| format!(" style=\"background:{}\"", heat.css()));
            let tint = tint.unwrap_or_default();
            match it.kind {
                MoveKind::Picked => format!("<span class=\"move picked\"{tint}>{label}</span>"),
                MoveKind::Searched => format!("<span class=\"move\"{tint}>{label}</span>"),
                MoveKind::Pruned => {
                    format!("<span class=\"move pruned\">{label} {}</span>", quiet(&pruned()))
                }
            }
        };
        let item = |it: &TreeMove| {
            let nodes = (it.kind != MoveKind::Pruned).then(|| quiet(&count(it.nodes, Noun::Node)));
            let line = format!("{side} {} {}", chip(it), nodes.unwrap_or_default());
            if it.replies.is_empty() {
                return format!("<li>{line}</li>");
            }
            // A deep tree is very long, so below its first level only the picks start open.
            let open = if level == 0 || it.kind == MoveKind::Picked { " open" } else { "" };
            let replies = self.branch_html(&it.replies, level + 1, language);
            format!("<li><details{open}><summary>{line}</summary>{replies}</details></li>\n")
        };
        match are_leaves(moves, level) {
            true => format!(
                "<ul><li>{side} {}</li></ul>",
                Vec::from_iter(moves.iter().map(chip)).join(" ")
            ),
            false => format!("<ul>{}</ul>", moves.iter().map(item).collect::<String>()),
        }
    }

    /// Draws it from left to right, `left` from the edge, and moves the canvas down past it.
    pub(super) fn draw(&self, canvas: &mut Canvas, left: usize, language: Language) {
        let (style, lines) = (stroke(MoveKind::Searched), [now(), count(self.nodes, Noun::Node)]);
        draw_box(
            canvas,
            (left, canvas.top),
            &format!(r##"fill="#eef0ed" {style}"##),
            &lines,
            language,
        );
        draw_branches(canvas, &self.moves, left + LEVEL_WIDTH, 0, language);
    }
}

fn stroke(kind: MoveKind) -> String {
    match kind {
        MoveKind::Picked => format!(r#"stroke="{INK}" stroke-width="2.5""#),
        MoveKind::Searched => r##"stroke="#8b9590""##.into(),
        MoveKind::Pruned => r##"stroke="#b3453a" stroke-dasharray="4 3""##.into(),
    }
}

/// Draws `moves` to the right of their parent, whose row is the canvas's next.
fn draw_branches(
    canvas: &mut Canvas,
    moves: &[TreeMove],
    left: usize,
    level: usize,
    language: Language,
) {
    let (parent_x, parent_y) = (left - LEVEL_WIDTH + BOX_WIDTH, canvas.top + BOX_HEIGHT / 2);
    let (fork_x, in_a_row) = ((parent_x + left) / 2, are_leaves(moves, level));
    for (index, one) in moves.iter().enumerate() {
        let (x, y) = (left + if in_a_row { index * (BOX_WIDTH + LEAF_GAP) } else { 0 }, canvas.top);
        let route = match in_a_row {
            true => format!("V{}H{}V{y}", y - 7, x + BOX_WIDTH / 2),
            false => format!("V{}H{x}", y + BOX_HEIGHT / 2),
        };
        let stroke = stroke(one.kind);
        let edge =
            format!(r#"<path d="M{parent_x} {parent_y}H{fork_x}{route}" fill="none" {stroke}/>"#);
        // Edges share part of their way, and there the one that matters most must be on top.
        match one.kind {
            MoveKind::Pruned => canvas.under += &edge,
            MoveKind::Searched => canvas.add(edge),
            MoveKind::Picked => canvas.over += &edge,
        }

        let (fill, note) = match (one.kind, one.heat) {
            (MoveKind::Pruned, _) => ("none".into(), pruned()),
            (_, Some(heat)) => (heat.css(), count(one.nodes, Noun::Node)),
            _ => (["#eef0ed", "#fff"][level % 2].into(), count(one.nodes, Noun::Node)),
        };
        let style = format!(r#"fill="{fill}" {stroke}"#);
        draw_box(canvas, (x, y), &style, &[one.starred_label(), note], language);
        if !in_a_row {
            draw_branches(canvas, &one.replies, left + LEVEL_WIDTH, level + 1, language);
        }
    }
    if in_a_row {
        canvas.top += ROW_HEIGHT;
    }
}

fn draw_box(
    canvas: &mut Canvas,
    (x, y): (usize, usize),
    style: &str,
    [name, note]: &[Message; 2],
    language: Language,
) {
    canvas.rectangle((x, y), (BOX_WIDTH, BOX_HEIGHT), &format!(r#"rx="5" {style}"#));
    canvas.centred((x + BOX_WIDTH / 2, y + 16), 13, INK, name.get(language));
    canvas.centred((x + BOX_WIDTH / 2, y + 30), 10, INK, note.get(language));
}
