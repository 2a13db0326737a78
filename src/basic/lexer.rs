//! The tokens of BASIC. Case is ignored, and so are spaces, even inside a keyword or number.

use std::ops::Range;

use logos::Logos;

use super::keywords::{Command, Format, Function, Operator};
use crate::machine::{Cell, code};

/// A place in a line's text, in bytes.
pub type Span = Range<usize>;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false, skip " +")]
pub enum Token {
    #[regex("[0-9]( *[0-9])*", |lexer| value(lexer.slice(), 10))]
    #[regex("#( *[0-9A-Fa-f])+", |lexer| value(lexer.slice(), 16))]
    #[regex("`( *[01])+", |lexer| value(lexer.slice(), 2))]
    Number(i16),
    #[regex(r"(?i-u)L *E *F *T", |_| code::LEFT)]
    #[regex(r"(?i-u)R *I *G *H *T", |_| code::RIGHT)]
    #[regex(r"(?i-u)U *P", |_| code::UP)]
    #[regex(r"(?i-u)D *O *W *N", |_| code::DOWN)]
    #[regex(r"(?i-u)S *P *A *C *E", |_| code::SPACE)]
    KeyName(u8),
    #[regex("[A-Za-z]", |lexer| Cell::letter(lexer.slice()[0]))]
    Variable(Cell),
    /// With its quotes. The closing one may be left off at the end of a line.
    #[regex(r#"(?-u)"[^"]*"?"#)]
    String,

    #[regex(r"(?i-u)G *O *T *O", |_| Command::Goto)]
    #[regex(r"(?i-u)G *S *B", |_| Command::Gosub)]
    #[regex(r"(?i-u)G *O *S *U *B", |_| Command::Gosub)]
    #[regex(r"(?i-u)R *T *N", |_| Command::Return)]
    #[regex(r"(?i-u)R *E *T *U *R *N", |_| Command::Return)]
    #[regex(r"(?i-u)E *N *D", |_| Command::End)]
    #[regex(r"(?i-u)S *T *O *P", |_| Command::Stop)]
    #[regex(r"(?i-u)C *O *N *T", |_| Command::Continue)]
    #[regex(r"(?i-u)R *U *N", |_| Command::Run)]
    #[regex(r"(?i-u)N *E *W", |_| Command::New)]
    #[regex(r"(?i-u)C *L *V", |_| Command::ClearVariables)]
    #[regex(r"(?i-u)C *L *E *A *R", |_| Command::ClearVariables)]
    #[regex(r"(?i-u)C *L *S", |_| Command::ClearScreen)]
    #[regex(r"(?i-u)C *L *K", |_| Command::ClearKeys)]
    #[regex(r"(?i-u)C *L *P", |_| Command::ClearPatterns)]
    #[regex(r"(?i-u)C *L *T", |_| Command::ClearTicks)]
    #[regex(r"(?i-u)C *L *O", |_| Command::ClearOutputs)]
    #[regex(r"(?i-u)L *C", |_| Command::Locate)]
    #[regex(r"(?i-u)L *O *C *A *T *E", |_| Command::Locate)]
    #[regex(r"(?i-u)S *C *R *O *L *L", |_| Command::Scroll)]
    #[regex(r"(?i-u)V *I *D *E *O", |_| Command::Video)]
    #[regex(r"(?i-u)D *R *A *W", |_| Command::Draw)]
    #[regex(r"(?i-u)C *O *P *Y", |_| Command::Copy)]
    #[regex(r"(?i-u)W *A *I *T", |_| Command::Wait)]
    #[regex(r"(?i-u)S *R *N *D", |_| Command::SeedRandom)]
    #[regex(r"(?i-u)L *I *S *T", |_| Command::List)]
    #[regex(r"(?i-u)R *E *N *U *M", |_| Command::Renumber)]
    #[regex(r"(?i-u)S *A *V *E", |_| Command::Save)]
    #[regex(r"(?i-u)L *O *A *D", |_| Command::Load)]
    #[regex(r"(?i-u)L *R *U *N", |_| Command::LoadAndRun)]
    #[regex(r"(?i-u)F *I *L *E *S", |_| Command::Files)]
    #[regex(r"(?i-u)O *K", |_| Command::Ok)]
    #[regex(r"(?i-u)H *E *L *P", |_| Command::Help)]
    #[regex(r"(?i-u)B *E *E *P", |_| Command::Beep)]
    #[regex(r"(?i-u)P *L *A *Y", |_| Command::Play)]
    #[regex(r"(?i-u)T *E *M *P *O", |_| Command::Tempo)]
    #[regex(r"(?i-u)L *E *D", |_| Command::Led)]
    #[regex(r"(?i-u)O *U *T", |_| Command::Out)]
    #[regex(r"(?i-u)P *W *M", |_| Command::Pwm)]
    #[regex(r"(?i-u)D *A *C", |_| Command::Dac)]
    #[regex(r"(?i-u)U *A *R *T", |_| Command::Uart)]
    #[regex(r"(?i-u)B *P *S", |_| Command::Bps)]
    #[regex(r"(?i-u)S *W *I *T *C *H", |_| Command::Switch)]
    #[regex(r"(?i-u)K *B *D", |_| Command::KeyLayout)]
    #[regex(r"(?i-u)S *L *E *E *P", |_| Command::Sleep)]
    #[regex(r"(?i-u)R *E *S *E *T", |_| Command::Reset)]
    #[regex(r"(?i-u)W *S *\. *L *E *D", |_| Command::LedStrip)]
    #[regex(r"(?i-u)I *O *T *\. *O *U *T", |_| Command::RadioOut)]
    Command(Command),

    #[regex(r"(?i-u)A *B *S *\(", |_| Function::Abs)]
    #[regex(r"(?i-u)S *I *N *\(", |_| Function::Sin)]
    #[regex(r"(?i-u)C *O *S *\(", |_| Function::Cos)]
    #[regex(r"(?i-u)R *N *D *\(", |_| Function::Random)]
    #[regex(r"(?i-u)P *E *E *K *\(", |_| Function::Peek)]
    #[regex(r"(?i-u)A *S *C *\(", |_| Function::Peek)]
    #[regex(r"(?i-u)L *E *N *\(", |_| Function::Length)]
    #[regex(r"(?i-u)S *C *R *\(", |_| Function::ScreenCell)]
    #[regex(r"(?i-u)V *P *E *E *K *\(", |_| Function::ScreenCell)]
    #[regex(r"(?i-u)P *O *I *N *T *\(", |_| Function::Point)]
    #[regex(r"(?i-u)P *O *S *\(", |_| Function::Position)]
    #[regex(r"(?i-u)B *T *N *\(", |_| Function::Button)]
    #[regex(r"(?i-u)I *N *K *E *Y *\(", |_| Function::Inkey)]
    #[regex(r"(?i-u)T *I *C *K *\(", |_| Function::Tick)]
    #[regex(r"(?i-u)L *I *N *E *\(", |_| Function::Line)]
    #[regex(r"(?i-u)F *R *E *E *\(", |_| Function::Free)]
    #[regex(r"(?i-u)F *I *L *E *\(", |_| Function::File)]
    #[regex(r"(?i-u)S *O *U *N *D *\(", |_| Function::Sound)]
    #[regex(r"(?i-u)V *E *R *\(", |_| Function::Version)]
    #[regex(r"(?i-u)I *N *\(", |_| Function::In)]
    #[regex(r"(?i-u)A *N *A *\(", |_| Function::Analog)]
    #[regex(r"(?i-u)I *2 *C *R *\(", |_| Function::I2cRead)]
    #[regex(r"(?i-u)I *2 *C *W *\(", |_| Function::I2cWrite)]
    #[regex(r"(?i-u)I *O *T *\. *I *N *\(", |_| Function::RadioIn)]
    #[regex(r"(?i-u)U *S *R *\(", |_| Function::MachineCode)]
    Function(Function),

    #[regex(r"(?i-u)C *H *R *\$ *\(", |_| Format::Character)]
    #[regex(r"(?i-u)S *T *R *\$ *\(", |_| Format::String)]
    #[regex(r"(?i-u)D *E *C *\$ *\(", |_| Format::Decimal)]
    #[regex(r"(?i-u)H *E *X *\$ *\(", |_| Format::Hexadecimal)]
    #[regex(r"(?i-u)B *I *N *\$ *\(", |_| Format::Binary)]
    Format(Format),

    #[regex(r"(?i-u)\*", |_| Operator::Multiply)]
    #[regex(r"(?i-u)/", |_| Operator::Divide)]
    #[regex(r"(?i-u)%", |_| Operator::Remainder)]
    #[regex(r"(?i-u)M *O *D", |_| Operator::Remainder)]
    #[regex(r"(?i-u)&", |_| Operator::BitAnd)]
    #[regex(r"(?i-u)\^", |_| Operator::BitXor)]
    #[regex(r"(?i-u)< *<", |_| Operator::ShiftLeft)]
    #[regex(r"(?i-u)> *>", |_| Operator::ShiftRight)]
    #[regex(r"(?i-u)\+", |_| Operator::Add)]
    #[regex(r"(?i-u)-", |_| Operator::Subtract)]
    #[regex(r"(?i-u)\|", |_| Operator::BitOr)]
    #[regex(r"(?i-u)= *=", |_| Operator::Equal)]
    #[regex(r"(?i-u)! *=", |_| Operator::NotEqual)]
    #[regex(r"(?i-u)< *>", |_| Operator::NotEqual)]
    #[regex(r"(?i-u)> *<", |_| Operator::NotEqual)]
    #[regex(r"(?i-u)<", |_| Operator::Less)]
    #[regex(r"(?i-u)< *=", |_| Operator::LessOrEqual)]
    #[regex(r"(?i-u)>", |_| Operator::Greater)]
    #[regex(r"(?i-u)> *=", |_| Operator::GreaterOrEqual)]
    #[regex(r"(?i-u)A *N *D", |_| Operator::And)]
    #[regex(r"(?i-u)& *&", |_| Operator::And)]
    #[regex(r"(?i-u)O *R", |_| Operator::Or)]
    #[regex(r"(?i-u)\| *\|", |_| Operator::Or)]
    Operator(Operator),

    #[regex(r"(?i-u)L *E *T")]
    Let,
    #[regex(r"(?i-u)I *F")]
    If,
    #[regex(r"(?i-u)T *H *E *N")]
    Then,
    #[regex(r"(?i-u)E *L *S *E")]
    Else,
    #[regex(r"(?i-u)F *O *R")]
    For,
    #[regex(r"(?i-u)T *O")]
    To,
    #[regex(r"(?i-u)S *T *E *P")]
    Step,
    #[regex(r"(?i-u)N *E *X *T")]
    Next,
    #[regex(r"(?i-u)P *R *I *N *T")]
    #[regex(r"(?i-u)\?")]
    Print,
    #[regex(r"(?i-u)I *N *P *U *T")]
    Input,
    #[regex(r"(?i-u)P *O *K *E")]
    Poke,
    #[regex(r"(?i-u)R *E *M")]
    Rem,
    #[regex(r"(?i-u)N *O *T")]
    #[regex(r"(?i-u)!")]
    Not,
    #[token("~")]
    Tilde,
    /// A single `=`, which assigns or compares.
    #[token("=")]
    Equals,
    #[token("(")]
    OpenParenthesis,
    #[token(")")]
    CloseParenthesis,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[token(":")]
    Colon,
    #[token("'")]
    Apostrophe,
    /// Just the mark: how far a label reaches depends on where it stands.
    #[token("@")]
    At,

    /// A byte that starts no token.
    Unknown,
    EndOfLine,
}

/// The number that the digits in `text` make, wrapped to 16 bits.
fn value(text: &[u8], radix: u32) -> i16 {
    let digits = text.iter().filter_map(|&byte| char::from(byte).to_digit(radix));
    digits.fold(0u32, |value, digit| value.wrapping_mul(radix).wrapping_add(digit)) as i16
}

/// The token at or after `from`, where every keyword counts.
pub fn token_at(text: &[u8], from: usize) -> (Token, Span) {
    let mut lexer = Token::lexer(&text[from..]);
    let found = lexer.next();
    let Span { start, end } = lexer.span();
    let (start, end) = (from + start, from + end);
    match found {
        None => (Token::EndOfLine, text.len()..text.len()),
        Some(Err(())) => (Token::Unknown, start..start + 1),
        // In `#1CLS` and `#AEND`, the last digit belongs to the keyword.
        Some(Ok(Token::Number(_))) if text[start] == b'#' && continues_keyword(&text[end..]) => {
            (Token::Number(value(&text[start..end - 1], 16)), start..end - 1)
        }
        Some(Ok(token)) => (token, start..end),
    }
}

fn continues_keyword(rest: &[u8]) -> bool {
    rest.iter().find(|&&byte| byte != b' ').is_some_and(|byte| b"LNln".contains(byte))
}

/// The token at or after `from` inside an expression, where most statement keywords are only
/// their first letter. That is what lets `FOR I=S TO P` be no `STOP`.
pub fn expression_token_at(text: &[u8], from: usize) -> (Token, Span) {
    use Token::*;
    let (token, span) = token_at(text, from);
    match token {
        Command(_) | Format(_) | Then | Else | To | Step | Print | Input | Poke | Rem
            if text[span.start].is_ascii_alphabetic() =>
        {
            (Variable(Cell::letter(text[span.start])), span.start..span.start + 1)
        }
        _ => (token, span),
    }
}

/// The tokens from `from` to the end of the line, where every keyword counts.
pub fn tokens(text: &[u8], mut from: usize) -> impl Iterator<Item = (Token, Span)> {
    std::iter::from_fn(move || {
        let (token, span) = token_at(text, from);
        from = span.end;
        (token != Token::EndOfLine).then_some((token, span))
    })
}
