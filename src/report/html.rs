//! A document as one web page that needs no other file and runs no script.

use super::plots::{self, LINE_COLORS, OUTCOME_COLORS};
use super::{Action, Bar, Block, Cell, Document, Estimate, Fact, Invocation, Table, Unit, percent};
use crate::games::{Color, Position, Record};
use crate::i18n::{Language, Message, msg};
use crate::text::printable;

const STYLE: &str = include_str!("page.css");
/// A grid with more columns than this is set tightly, to fit the screen.
const MOST_ROOMY_COLUMNS: usize = 13;

/// Lost, drawn and won.
fn outcome_names() -> [Message; 3] {
    [msg!("lost", "負け"), msg!("drawn", "引き分け"), msg!("won", "勝ち")]
}

impl Document {
    /// The style sheet of [`Self::html_blocks`]. It touches nothing else on a page.
    pub const BLOCK_STYLE: &str = include_str!("blocks.css");

    /// The blocks alone, for another page to hold. Each board has its notation in `data-board`.
    /// Each record has its first position there, and its moves in `data-record`. Each command is
    /// of the class `command`, and has its [`Invocation`] as JSON in `data-request`.
    pub fn html_blocks(&self, language: Language) -> String {
        let body: String = self.blocks.iter().map(|it| block_html(it, language) + "\n").collect();
        format!(
            "<div class=\"report\" lang=\"{}\"><section>\n{body}</section></div>",
            language.code()
        )
    }

    pub fn html(&self, language: Language) -> String {
        let [title, subtitle] = [&self.title, &self.subtitle].map(|it| escaped(it.get(language)));
        let (body, block_style) = (self.html_blocks(language), Self::BLOCK_STYLE);
        let code = language.code();
        let version = env!("CARGO_PKG_VERSION");
        format!(
            "<!DOCTYPE html>\n<html lang=\"{code}\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{STYLE}{block_style}</style>\n\
             <header><h1>{title}</h1><p>{subtitle}</p></header>\n\
             <main>{body}</main>\n\
             <footer>sanmoku {version}</footer>\n</html>\n"
        )
    }
}

/// `text` as it must be written inside HTML or SVG.
pub fn escaped(text: &str) -> String {
    [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")]
        .iter()
        .fold(printable(text), |text, (character, entity)| text.replace(character, entity))
}

fn block_html(block: &Block, language: Language) -> String {
    let shown = |text: &Message| escaped(text.get(language));
    match block {
        Block::Verdict(text) => format!("<p class=\"verdict\">{}</p>", shown(text)),
        Block::Heading(text) => format!("</section><section><h2>{}</h2>", shown(text)),
        Block::Text(text) => format!("<p>{}</p>", shown(text)),
        Block::Shares(counts) => shares(*counts, language),
        Block::Table(table) => table_html(table, "class=\"scroll\"", language),
        Block::Grid(table) => {
            let (rows, columns) = (table.rows.len(), table.header.len());
            let class = if columns > MOST_ROOMY_COLUMNS { "scroll wide" } else { "scroll" };
            let attributes =
                format!("class=\"{class}\" style=\"--rows:{rows};--columns:{columns}\"");
            table_html(table, &attributes, language)
        }
        Block::Histogram(counts) => {
            let names = outcome_names().map(|name| shown(&name));
            plots::histogram(counts, language) + &legend(names.into_iter().zip(OUTCOME_COLORS))
        }
        Block::Ranges(rows, unit) => ranges(rows, *unit, language),
        Block::Curves(curves) => {
            let names = curves.lines.iter().map(|line| shown(&line.name));
            plots::curves(curves, language) + &legend(names.zip(LINE_COLORS.into_iter().cycle()))
        }
        Block::LearningCurve(curve) => curve.html(language),
        Block::Gallery(figures) => super::gallery::html(figures, language),
        Block::Board(position) => board(position),
        Block::Notes(notes) => {
            format!(
                "<p class=\"notes\">{}</p>",
                Vec::from_iter(notes.iter().map(shown)).join("<br>")
            )
        }
        Block::Facts(facts) => {
            let entry = |(name, fact): &(Message, Fact)| match fact {
                Fact::Text(text) => format!("<dt>{}<dd>{}", shown(name), shown(text)),
                Fact::Record(game) => format!("<dt>{}<dd>{}", shown(name), record(game)),
            };
            format!("<dl>{}</dl>", facts.iter().map(entry).collect::<String>())
        }
        Block::Annotated(table) => table_html(table, "class=\"scroll annotated\"", language),
        Block::Diagram(diagram) => diagram.html(language),
        Block::Bars(bars) => {
            let row = |Bar { name, value, heat }: &Bar| {
                let bar = format!("width:{}%;background:{}", heat.length(100), heat.css());
                format!(
                    "<tr><td>{}<td>{}<td><i style=\"{bar}\"></i></tr>\n",
                    shown(name),
                    shown(value)
                )
            };
            format!("<table class=\"bars\">{}</table>", bars.iter().map(row).collect::<String>())
        }
        Block::Tree(tree) => tree.html(language),
        Block::Graph(graph) => graph.html(language),
        Block::Records(games) => {
            format!(
                "<p class=\"records\">{}</p>",
                Vec::from_iter(games.iter().map(record)).join("\n")
            )
        }
        Block::Names(names) => {
            let items = names.iter().map(|name| format!("<li>{}", escaped(name)));
            format!("<ul class=\"names\">{}</ul>", items.collect::<String>())
        }
        Block::Command(invocation) => command(invocation, language),
    }
}

fn command(invocation: &Invocation, language: Language) -> String {
    let request = escaped(&serde_json::to_string(invocation).expect("it is plain data"));
    let game = match invocation {
        Invocation { action: Action::Replay, game, board, moves: Some(record), .. } => {
            format!(" data-board=\"{}\" data-record=\"{record}\"", board.unwrap_or(game.start()))
        }
        _ => String::new(),
    };
    format!(
        "<p class=\"command\" data-request=\"{request}\"{game}>{} <code>{}</code></p>",
        escaped(invocation.caption().get(language)),
        escaped(&invocation.command_line())
    )
}

fn record(record: &Record) -> String {
    let start = record.start();
    format!("<code data-board=\"{start}\" data-record=\"{record}\">{record}</code>")
}

/// The names are escaped already.
fn legend(entries: impl Iterator<Item = (String, u32)>) -> String {
    let entry =
        |(name, color)| format!("<span><i style=\"background:#{color:06x}\"></i>{name}</span>");
    format!("<p class=\"legend\">{}</p>", entries.map(entry).collect::<String>())
}

fn shares(counts: [u64; 3], language: Language) -> String {
    let games = counts.iter().sum::<u64>().max(1) as f64;
    let part = |outcome: usize| {
        let (share, color) = (counts[outcome] as f64 / games, OUTCOME_COLORS[outcome]);
        let label = format!("{} {}", outcome_names()[outcome].get(language), percent(share));
        let shown = if share > 0.19 { &label } else { "" };
        format!(
            "<div title=\"{label}\" style=\"width:{};background:#{color:06x}\">{shown}</div>",
            percent(share)
        )
    };
    format!("<div class=\"shares\">{}</div>", [2, 1, 0].map(part).concat())
}

fn table_html(table: &Table, attributes: &str, language: Language) -> String {
    let cell = |Cell { text, heat }: &Cell| {
        let text = text.get(language);
        let color = OUTCOME_COLORS[if *heat < 0.0 { 0 } else { 2 }];
        // A footnote's mark is set apart, so that it need not widen its column.
        let text = match text.strip_prefix('*').filter(|rest| rest.parse::<u8>().is_ok()) {
            Some(number) => format!("<sup>*</sup>{number}"),
            None => escaped(text),
        };
        match (heat.abs().min(1.0) * 150.0) as u8 {
            0 => format!("<td>{text}"),
            opacity => format!("<td style=\"background:#{color:06x}{opacity:02x}\">{text}"),
        }
    };
    let header: String =
        table.header.iter().map(|text| format!("<th>{}", escaped(text.get(language)))).collect();
    let row = |row: &Vec<Cell>| format!("<tr>{}</tr>\n", row.iter().map(cell).collect::<String>());
    let rows: String = table.rows.iter().map(row).collect();
    format!("<div {attributes}><table><tr>{header}</tr>\n{rows}</table></div>")
}

fn ranges(rows: &[(Message, Estimate)], unit: Unit, language: Language) -> String {
    let extent = Estimate::extent(rows.iter().map(|row| row.1));
    let place = |value: f64| (value - extent.low) / (extent.high - extent.low);
    let row = |(name, estimate): &(Message, Estimate)| {
        let (low, high) = (place(estimate.span().low), place(estimate.span().high));
        format!(
            "<tr><td>{}<td class=\"range\"><i style=\"left:{};width:{}\"></i><b style=\"left:{}\"></b>\
             <td>{}<td class=\"quiet\">{}</tr>\n",
            escaped(name.get(language)),
            percent(low),
            percent(high - low),
            percent(place(estimate.value)),
            unit.show(estimate.value),
            unit.show_interval(estimate.interval).get(language),
        )
    };
    format!(
        "<div class=\"scroll\"><table>{}</table></div>",
        rows.iter().map(row).collect::<String>()
    )
}

fn board(position: &Position) -> String {
    let square = |square| {
        let class = match position.disc_at(square) {
            Some(Color::Black) => "black",
            Some(Color::White) => "white",
            None if position.holes().contains(square) => "hole",
            None => "empty",
        };
        format!("<i class=\"{class}\" title=\"{square}\"></i>")
    };
    let game = position.game();
    let squares: String = game.squares().map(square).collect();
    format!(
        "<div class=\"board {}\" role=\"img\" aria-label=\"{position}\" \
         data-board=\"{position}\">{squares}</div>",
        game.key()
    )
}
