//! A page's Markdown as blocks, which each host lays out in its own way.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use serde::{Serialize, Serializer};

use super::experiment::Experiment;
use super::picture::{Figure, Luck, Node, Screen};
use crate::i18n::{Language, Message};

/// The body of a page, or a hint, in both languages.
#[derive(Clone, Debug, Serialize)]
pub struct Prose {
    english: Vec<Block>,
    japanese: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "snake_case")]
pub enum Block {
    Heading(Vec<Span>),
    Paragraph(Vec<Span>),
    /// What the learner is to do.
    Task(Vec<Span>),
    List {
        is_numbered: bool,
        items: Vec<Vec<Span>>,
    },
    /// Rows of cells, the header first.
    Table(Vec<Vec<Vec<Span>>>),
    /// Lines of BASIC.
    Code(String),
    /// Boards that belong side by side.
    Boards(Vec<Figure>),
    Screen(Screen),
    Tree(Node),
    Luck(Luck),
    /// Something to run, and the words for its button.
    Experiment {
        label: String,
        experiment: Experiment,
    },
}

/// A run of text with no line breaks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "text", rename_all = "snake_case")]
pub enum Span {
    Text(String),
    /// BASIC, or a player's name.
    Code(String),
}

impl Span {
    pub fn text(&self) -> &str {
        let (Self::Text(text) | Self::Code(text)) = self;
        text
    }
}

impl Prose {
    /// Reads the body or a hint of a [`Page`](super::Page).
    pub fn parse(markdown: &Message) -> Self {
        let parse = |language| blocks(markdown.get(language), language);
        Self { english: parse(Language::English), japanese: parse(Language::Japanese) }
    }

    pub fn blocks(&self, language: Language) -> &[Block] {
        match language {
            Language::English => &self.english,
            Language::Japanese => &self.japanese,
        }
    }

    /// For a report's field that holds Markdown, which a host would rather have as blocks.
    pub fn serialize_parsed<S: Serializer>(markdown: &Message, to: S) -> Result<S::Ok, S::Error> {
        Self::parse(markdown).serialize(to)
    }

    /// The same, for a list.
    pub fn serialize_each<S: Serializer>(markdown: &[Message], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(markdown.iter().map(Self::parse))
    }
}

/// The words of the quotations in `body`, as one paragraph.
pub(super) fn task_of(body: &Message) -> Message {
    Message::from_fn(|language| {
        let quoted = body.get(language).lines().filter(|line| line.starts_with('>'));
        let quoted = quoted.collect::<Vec<_>>().join("\n");
        spans(&mut Parser::new(&quoted), TagEnd::Paragraph).iter().map(Span::text).collect()
    })
}

/// Pages are bundled and tested, so a block that cannot be read is a fault of ours.
fn blocks(markdown: &str, language: Language) -> Vec<Block> {
    let (mut events, mut blocks) = (Parser::new_ext(markdown, Options::ENABLE_TABLES), Vec::new());
    while let Some(event) = events.next() {
        let Event::Start(tag) = event else { continue };
        let end = tag.to_end();
        blocks.push(match tag {
            Tag::Heading { .. } => Block::Heading(spans(&mut events, end)),
            Tag::BlockQuote(_) => Block::Task(spans(&mut events, end)),
            Tag::List(first) => {
                Block::List { is_numbered: first.is_some(), items: children(&mut events, spans) }
            }
            Tag::Table(_) => Block::Table(children(&mut events, |row, _| children(row, spans))),
            Tag::CodeBlock(kind) => {
                let text: String = spans(&mut events, end).iter().map(Span::text).collect();
                match kind {
                    CodeBlockKind::Fenced(name) => fenced(&name, text.trim_end(), language),
                    CodeBlockKind::Indented => Block::Code(text.trim_end().into()),
                }
            }
            _ => Block::Paragraph(spans(&mut events, end)),
        });
    }
    blocks
}

fn fenced(name: &str, text: &str, language: Language) -> Block {
    let block = match name {
        "basic" => Some(Block::Code(text.into())),
        "board" => text.split("\n\n").map(Figure::parse).collect::<Option<_>>().map(Block::Boards),
        "screen" => serde_json::from_str(text).ok().map(Block::Screen),
        "tree" => Node::parse(text).map(Block::Tree),
        "luck" => text.parse().ok().map(Luck::of_matches).map(Block::Luck),
        "experiment" => serde_json::from_str(text).ok().map(|experiment: Experiment| {
            Block::Experiment { label: experiment.label().get(language).into(), experiment }
        }),
        _ => None,
    };
    block.unwrap_or_else(|| panic!("a page has a bad {name} block: {text}"))
}

/// What `read` makes of each element, up to the end of the one that holds them.
fn children<'a, T>(events: &mut Parser<'a>, read: impl Fn(&mut Parser<'a>, TagEnd) -> T) -> Vec<T> {
    let mut children = Vec::new();
    while let Some(Event::Start(tag)) = events.next() {
        children.push(read(events, tag.to_end()));
    }
    children
}

/// All the text up to `end`, with the source's lines joined.
fn spans(events: &mut Parser, end: TagEnd) -> Vec<Span> {
    let (mut spans, mut is_new_line) = (Vec::<Span>::new(), false);
    for event in events.take_while(|event| *event != Event::End(end)) {
        let span = match event {
            Event::Text(text) => Span::Text(text.into_string()),
            Event::Code(text) => Span::Code(text.into_string()),
            _ => {
                is_new_line |= event == Event::SoftBreak;
                continue;
            }
        };
        let before = spans.last().map_or("", Span::text);
        let has_space = std::mem::take(&mut is_new_line) && needs_space(before, span.text());
        for span in has_space.then(|| Span::Text(" ".into())).into_iter().chain([span]) {
            match (spans.last_mut(), span) {
                (Some(Span::Text(last)), Span::Text(text)) => *last += &text,
                (_, span) => spans.push(span),
            }
        }
    }
    spans
}

/// Japanese has a space only beside a number or a Latin word, and never beside its own marks.
fn needs_space(before: &str, after: &str) -> bool {
    let sides = [before.chars().next_back(), after.chars().next()].map(|it| it.unwrap_or(' '));
    sides.iter().any(char::is_ascii) && !sides.iter().any(|&it| "。、「」".contains(it))
}
