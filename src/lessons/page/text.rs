//! A page as plain text of any width, for a terminal or a panel.

use super::picture::{Figure, Luck, Node, Screen};
use super::prose::{Block, Prose, Span};
use crate::apps::view::{Board, columns_of, wrap};
use crate::games::Square;
use crate::i18n::{Language, Message, msg};

/// Stands for a space in BASIC while a sentence is wrapped.
const NO_BREAK_SPACE: &str = "\u{A0}";
/// Narrower text keeps all its columns for its code and pictures.
const ROOMY: usize = 60;
const GAP: usize = 3;

type Lines = Vec<String>;

impl Prose {
    /// Lines of at most `columns`, with an empty one between blocks. Only an experiment's command
    /// may be longer, so that it can be copied.
    pub fn text(&self, columns: usize) -> Message {
        Message::from_fn(|language| {
            let text = |block| lines(block, columns, language).join("\n");
            self.blocks(language).iter().map(text).collect::<Vec<_>>().join("\n\n")
        })
    }
}

fn lines(block: &Block, columns: usize, language: Language) -> Lines {
    let margin = if columns < ROOMY { "" } else { "    " };
    let inner = columns - margin.len();
    let picture = match block {
        Block::Heading(spans) => return hanging("## ", &plain(spans), columns),
        Block::Paragraph(spans) | Block::Task(spans) => return hanging("", &plain(spans), columns),
        Block::List { is_numbered, items } => {
            let bullet = |number| if *is_numbered { format!("{number}. ") } else { "- ".into() };
            let item =
                |(number, item): (u32, &Vec<_>)| hanging(&bullet(number), &plain(item), columns);
            return (1..).zip(items).flat_map(item).collect();
        }
        Block::Experiment { label, experiment } => {
            let mut lines = hanging(margin, &format!("{label}:"), columns);
            lines.push(format!("{margin}{}", experiment.command()));
            return lines;
        }
        Block::Table(rows) => table(rows, inner),
        Block::Code(code) => code.lines().map(String::from).collect(),
        Block::Boards(figures) => side_by_side(figures, inner),
        Block::Screen(screen) => screen.lines(),
        Block::Tree(root) => root.lines(inner),
        Block::Luck(luck) => luck.lines(inner, language),
    };
    let fitted =
        |line: String| if columns_of(&line) > inner { wrap(&line, inner) } else { vec![line] };
    let lines = picture.into_iter().map(|line| line.trim_end().to_owned()).flat_map(fitted);
    lines.map(|line| format!("{margin}{line}").trim_end().into()).collect()
}

fn plain(spans: &[Span]) -> String {
    let text = |span: &Span| match span {
        Span::Text(text) => text.clone(),
        Span::Code(code) => code.replace(' ', NO_BREAK_SPACE),
    };
    spans.iter().map(text).collect()
}

fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(columns_of(text))))
}

/// `text` wrapped beside `head`, or under it where there is no room beside it.
fn hanging(head: &str, text: &str, columns: usize) -> Lines {
    let indent = columns_of(head);
    let lines: Lines = if 2 * indent > columns {
        wrap(head, columns).into_iter().chain(wrap(text, columns)).collect()
    } else {
        let heads = [head].into_iter().chain(std::iter::repeat(""));
        heads
            .zip(wrap(text, columns - indent))
            .map(|(head, line)| padded(head, indent) + &line)
            .collect()
    };
    lines.iter().map(|line| line.replace(NO_BREAK_SPACE, " ")).collect()
}

/// The last column is wrapped beside the others.
fn table(rows: &[Vec<Vec<Span>>], columns: usize) -> Lines {
    let width = |at: usize| rows.iter().map(|row| columns_of(&plain(&row[at]))).max().unwrap_or(0);
    let lines = |row: &Vec<Vec<Span>>| {
        let (last, others) = row.split_last().expect("a row has a cell");
        let cells = others.iter().enumerate().map(|(at, cell)| padded(&plain(cell), width(at) + 2));
        hanging(&cells.collect::<String>(), &plain(last), columns)
    };
    rows.iter().flat_map(lines).collect()
}

/// As many to a row as fit.
fn side_by_side(figures: &[Figure], columns: usize) -> Lines {
    let boards: Vec<_> = figures.iter().map(Figure::lines).collect();
    let widest = boards.iter().flatten().map(|line| columns_of(line)).max().unwrap_or(0);
    let across = ((columns + GAP) / (widest.max(20) + GAP)).clamp(1, figures.len());
    let width = (columns + GAP) / across - GAP;
    let captioned =
        |(board, figure): (Lines, &Figure)| [board, wrap(&figure.caption, width)].concat();
    let pictures: Vec<_> = boards.into_iter().zip(figures).map(captioned).collect();
    let mut lines = Lines::new();
    for pictures in pictures.chunks(across) {
        lines.extend((!lines.is_empty()).then(String::new));
        for row in 0..pictures.iter().map(Vec::len).max().unwrap_or(0) {
            let part = |picture: &Lines| padded(picture.get(row).map_or("", |it| it), width + GAP);
            lines.push(pictures.iter().map(part).collect());
        }
    }
    lines
}

impl Figure {
    fn lines(&self) -> Lines {
        let board = &self.board;
        let cell = |square: Square| {
            let symbol = || board.position.symbol(square).to_string();
            let text = board.label(square).map_or_else(symbol, |label| label.text.clone());
            match board.mark(square) {
                Some(_) => format!("{:>4}", format!("[{text}]")),
                None => format!("{text:>3} "),
            }
        };
        board_rows(board, cell)
    }
}

/// The rows of `board`, made of what `cell` gives for each square.
pub fn board_rows(board: &Board, cell: impl Fn(Square) -> String) -> Lines {
    let row = |row| (0..board.columns.len()).filter_map(move |at| board.square_at(at, row));
    (0..board.rows.len()).map(|at| row(at).map(&cell).collect()).collect()
}

impl Screen {
    fn lines(&self) -> Lines {
        let header: String = (0..self.columns).map(|x| format!(" {x}")).collect();
        let row = |y| {
            let cell = |x| [' ', if (x, y) == (self.x, self.y) { self.character } else { '.' }];
            let cells: String = (0..self.columns).flat_map(cell).collect();
            format!("{} {y} {cells}", if y == 0 { 'Y' } else { ' ' })
        };
        [format!("   X{header}")].into_iter().chain((0..self.rows).map(row)).collect()
    }
}

impl Node {
    fn lines(&self, columns: usize) -> Lines {
        let mut lines = wrap(&self.text, columns);
        for (index, child) in self.children.iter().enumerate() {
            let rest = if index + 1 < self.children.len() { " |  " } else { "    " };
            let heads = [" +- "].into_iter().chain(std::iter::repeat(rest));
            let branch = child.lines(columns.saturating_sub(rest.len()).max(2));
            lines.extend(heads.zip(branch).map(|(head, line)| format!("{head}{line}")));
        }
        lines
    }
}

impl Luck {
    fn lines(&self, columns: usize, language: Language) -> Lines {
        let (games, all) = (self.games, Self::MATCHES);
        let title = msg!(
            "The scores of {all} matches of {games} games each",
            "{games} 試合の対戦を {all} 回したときの得点率"
        );
        // Every picture of a width has the same scale, so that two can be compared.
        let room = columns.saturating_sub("100% | 100".len());
        let bar = |(tenths, &count): (usize, &u32)| {
            let bar = "#".repeat((count as usize * room).div_ceil(all as usize));
            let count = if count == 0 { String::new() } else { format!(" {count}") };
            format!("{:3}% |{bar}{count}", 10 * tenths)
        };
        let bars = self.matches.iter().enumerate().map(bar);
        wrap(title.get(language), columns).into_iter().chain(bars).collect()
    }
}
