//! An explanation for the terminal.

use super::{Explained, Node, are_leaves, bounded, heat_color};
use crate::analysis::{labelled_grid, name_and_number};
use crate::games::Square;
use crate::players::Bound;
use crate::text::{count, indented, printable};

const LONGEST_BAR: f64 = 24.0;
const LEAVES_A_LINE: usize = 6;

impl Explained {
    pub fn text(&self, is_colored: bool) -> String {
        let lines = |lines: &[String]| lines.iter().map(|it| printable(it) + "\n").collect();
        let mut parts: Vec<String> = vec![
            lines(&[vec![self.headline()], self.remarks()].concat()),
            indented(&self.map(is_colored), 2) + &self.map_key(),
        ];
        if !self.scores.is_empty() {
            parts.push(self.ranking());
        }
        if !self.tree.is_empty() {
            let mut tree = format!("now, {}\n", count(self.nodes.unwrap_or(0), "node"));
            self.write_branches(&self.tree, "", true, &mut tree);
            let bounds = match tree.contains(['≤', '≥']) {
                true => "≤ is at most and ≥ is at least: knowing that, it looked no further.\n",
                false => "",
            };
            parts.push(lines(&self.tree_key()) + "A * marks each pick.\n" + bounds);
            parts.push(tree);
        }
        parts.join("\n")
    }

    fn cell_text(&self, square: Square) -> String {
        match self.score_of(square) {
            Some(score) => bounded(score.value, score.bound),
            None if self.position.moves().contains(square) => "?".into(),
            None => self.position.symbol(square).to_string(),
        }
    }

    fn map(&self, is_colored: bool) -> String {
        let widths = self.scores.iter().map(|it| self.cell_text(it.square).chars().count());
        // Odd, so that one character stands in the middle, with room for brackets.
        let width = (widths.max().unwrap_or(1) + 2) | 1;
        labelled_grid(&self.position, width, |square| {
            let text = self.cell_text(square);
            let text = if square == self.square { format!("[{text}]") } else { text };
            match self.score_of(square).filter(|_| is_colored) {
                Some(score) => {
                    // The 6x6x6 cube of the 256 colours, which every terminal has.
                    let step = |part: u8| part.saturating_sub(35) / 40;
                    let [red, green, blue] = heat_color(self.heat(score.value)).map(step);
                    let color = 16 + 36 * red + 6 * green + blue;
                    format!("\x1b[38;5;16;48;5;{color}m{text:^width$}\x1b[0m")
                }
                None => format!("{text:^width$}"),
            }
        })
    }

    fn map_key(&self) -> String {
        let mut key = String::from("  [ ] its move");
        if self.scores.len() < self.position.moves().len() as usize {
            key += "; ? legal, but given no score";
        }
        if self.scores.iter().any(|score| score.bound != Bound::Exact) {
            key += "; ≤ at most this, so it looked no further";
        }
        key + "\n"
    }

    fn ranking(&self) -> String {
        let mut scores = self.scores.clone();
        scores.sort_by_key(|score| (std::cmp::Reverse(score.value), score.square != self.square));
        let row = |score: &crate::players::Score| {
            format!(
                "  {:8}{:>7} {}\n",
                name_and_number(self.position.game(), score.square),
                bounded(score.value, score.bound),
                "█".repeat(1 + (self.heat(score.value) * (LONGEST_BAR - 1.0)).round() as usize)
            )
        };
        scores.iter().map(row).collect()
    }

    /// A line for each move that has replies to show; moves that have none share lines.
    fn write_branches(&self, nodes: &[Node], margin: &str, are_mine: bool, tree: &mut String) {
        let side = self.side_name(are_mine);
        let label = |node: &Node| node.label() + if node.is_best { "*" } else { "" };
        let (seen, pruned): (Vec<_>, Vec<_>) = nodes.iter().partition(|it| it.value.is_some());
        let mut rows: Vec<(String, &[Node])> = Vec::new();
        if are_leaves(nodes) && !margin.is_empty() {
            for chunk in seen.chunks(LEAVES_A_LINE) {
                let labels: Vec<_> = chunk.iter().map(|node| label(node)).collect();
                rows.push((format!("{side} {}", labels.join(", ")), &[]));
            }
        } else {
            for node in seen {
                let text = format!("{side} {}  ({})", label(node), count(node.nodes, "node"));
                rows.push((text, &node.replies));
            }
        }
        if !pruned.is_empty() {
            let names: Vec<_> = pruned.into_iter().map(Node::name).collect();
            rows.push((format!("pruned: {}", names.join(" ")), &[]));
        }
        for (index, (text, replies)) in rows.iter().enumerate() {
            let (fork, below) =
                if index + 1 < rows.len() { ("├─", "│ ") } else { ("└─", "  ") };
            *tree += &format!("{margin}{fork} {text}\n");
            self.write_branches(replies, &format!("{margin}{below} "), !are_mine, tree);
        }
    }
}
