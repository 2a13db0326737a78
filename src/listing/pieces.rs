//! Splitting a line of a file with the grammar in `listing.pest`.

use pest::Parser;

use super::characters::Context;

#[derive(pest_derive::Parser)]
#[grammar = "listing/listing.pest"]
struct Grammar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Indent,
    /// A whole line in another language's comment style.
    Note,
    Number,
    /// The one space that follows a line number.
    Gap,
    Code,
    /// `@NAME` at the start of a line.
    Definition,
    /// `@NAME` in an expression.
    Operand,
    QuoteMark,
    Quoted,
    Comment,
    /// A `//` note after code.
    Aside,
}

impl Kind {
    /// Whether this is the inside of a string or a comment.
    pub fn is_quoted(self) -> bool {
        matches!(self, Self::Quoted | Self::Comment)
    }

    pub fn context(self) -> Context {
        if self.is_quoted() { Context::Quoted } else { Context::Code }
    }
}

pub(super) struct Piece<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

/// The pieces of `line`, which together are the whole of it.
pub(super) fn pieces(line: &str) -> impl Iterator<Item = Piece<'_>> {
    let pairs = Grammar::parse(Rule::line, line).expect("the grammar matches every line");
    let indent = pairs.peek().map_or(0, |first| first.as_span().start());
    let rest = pairs.flatten().filter_map(|pair| {
        let kind = match pair.as_rule() {
            Rule::note => Kind::Note,
            Rule::number => Kind::Number,
            Rule::gap => Kind::Gap,
            Rule::code | Rule::landmark | Rule::remark => Kind::Code,
            Rule::definition => Kind::Definition,
            Rule::operand => Kind::Operand,
            Rule::mark => Kind::QuoteMark,
            Rule::quoted | Rule::nested => Kind::Quoted,
            Rule::rest => Kind::Comment,
            Rule::aside => Kind::Aside,
            _ => return None,
        };
        Some(Piece { kind, text: pair.as_str() })
    });
    std::iter::once(Piece { kind: Kind::Indent, text: &line[..indent] }).chain(rest)
}
