//! A document as one picture. Each element carries its own style, so that a drawing can also be
//! put inside a web page.

use unicode_width::UnicodeWidthStr;

use super::{Block, Document, escaped};
use crate::i18n::{Language, Message};
use crate::text::wrapped;

pub const INK: &str = "#1f2a27";
pub const QUIET: &str = "#5c6965";

const MARGIN: usize = 24;
const LINE_HEIGHT: usize = 22;
const TEXT_COLUMNS: usize = 90;

impl Document {
    /// Its sentences, diagrams and trees, one under another. Other blocks are left out.
    pub fn svg(&self, language: Language) -> String {
        let mut canvas = Canvas::default();
        let paragraph = |canvas: &mut Canvas, text: &Message, size| {
            for line in wrapped(text.get(language), TEXT_COLUMNS) {
                canvas.top += LINE_HEIGHT;
                canvas.text((MARGIN, canvas.top), size, INK, &line);
            }
        };
        let mut title = None;
        for block in &self.blocks {
            match block {
                Block::Verdict(text) | Block::Heading(text) => {
                    title.get_or_insert(text.get(language));
                    canvas.top += LINE_HEIGHT * 3 / 4;
                    paragraph(&mut canvas, text, 19);
                    canvas.top += LINE_HEIGHT / 4;
                }
                Block::Text(text) => paragraph(&mut canvas, text, 14),
                Block::Notes(notes) => notes.iter().for_each(|it| paragraph(&mut canvas, it, 14)),
                Block::Diagram(diagram) => {
                    canvas.top += LINE_HEIGHT * 3 / 4;
                    diagram.draw(&mut canvas, MARGIN, language);
                }
                Block::Tree(tree) => {
                    canvas.top += LINE_HEIGHT * 3 / 2;
                    tree.draw(&mut canvas, MARGIN, language);
                }
                _ => {}
            }
        }
        let title = escaped(title.unwrap_or_default());
        let paper = r##"<rect width="100%" height="100%" fill="#fff"/>"##;
        canvas.finish(MARGIN, language, &format!("<title>{title}</title>\n{paper}\n"))
    }
}

/// A picture that grows to hold what is put on it.
#[derive(Default)]
pub struct Canvas {
    /// What is drawn before everything else, and what is drawn after it.
    pub under: String,
    pub over: String,
    body: String,
    right: usize,
    /// Where the next thing goes.
    pub top: usize,
}

type Point = (usize, usize);

impl Canvas {
    pub fn add(&mut self, element: String) {
        self.body += &element;
        self.body.push('\n');
    }

    pub fn text(&mut self, place: Point, size: usize, color: &str, text: &str) {
        self.write(place, size, color, "", text);
        // This is a generous guess at the width, since the font is the viewer's.
        self.right = self.right.max(place.0 + text.width() * size * 6 / 10);
    }

    pub fn centred(&mut self, place: Point, size: usize, color: &str, text: &str) {
        self.write(place, size, color, r#" text-anchor="middle""#, text);
    }

    fn write(&mut self, (x, y): Point, size: usize, color: &str, more: &str, text: &str) {
        let style = format!(r#"font-size="{size}" fill="{color}"{more}"#);
        self.add(format!(r#"<text x="{x}" y="{y}" {style}>{}</text>"#, escaped(text)));
    }

    pub fn rectangle(&mut self, (x, y): Point, (width, height): (usize, usize), style: &str) {
        self.add(format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {style}/>"#));
        self.right = self.right.max(x + width);
    }

    /// The `svg` element, which starts with `head` and has `margin` below and to the right.
    pub fn finish(self, margin: usize, language: Language, head: &str) -> String {
        let Self { under, body, over, right, top } = self;
        let (width, height, code) = (right + margin, top + margin, language.code());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" xml:lang=\"{code}\" font-family=\"sans-serif\">\n\
             {head}{under}{body}{over}</svg>\n"
        )
    }
}
