//! A network as a listing. docs/formats.md describes this stored format.

use serde::{Deserialize, Serialize};

use super::network::{PAIRS, WEIGHTS, WEIGHTS_A_PAIR};
use crate::basic::lexer::{self, Token};
use crate::listing::{self, Listing, trained};
use crate::machine::{Capacity, LineNumber, Program};

/// A weight is one character, from `#` to `}`.
pub const LARGEST_WEIGHT: i8 = 45;
const ZERO: i8 = 80;
const STRINGS: usize = 3;
/// A pair is its two squares, each plus 48, and then its weights.
const PAIR_LENGTH: usize = 2 + WEIGHTS_A_PAIR;
const STRING_LENGTH: usize = PAIRS.len() / STRINGS * PAIR_LENGTH;

/// Each `{}` is a string of pairs. Lines 4 to 7 make a move, and 12 to 14 add up one string's
/// weights, turning each pair four times and mirroring it. `V` starts low by all that [`ZERO`]
/// will add. There is no room for more comments, since the file too is kept within 1,024 bytes.
const PROGRAM: &str = r#"1 'Pairs GAME=REVERSI
2 H=-32767:COPY #700,#800,128
3 FOR I=64 TO 63+N:S=[I]:[S]=1:V=-26880
4 FOR D=0 TO 8:J=D/3*8+D%3-9:Q=S
5 Q=Q+J:IF Q&-64|ABS(Q%8-(Q-J)%8)/2 GOTO 7
6 IF [Q]<0 GOTO 5 ELSE IF [Q]=1 FOR P=S TO Q STEP J:[P]=1:NEXT
7 NEXT
8 W="{}":GSB 12
9 W="{}":GSB 12
10 W="{}":GSB 12:?S,V:IF V>H H=V:M=S
11 COPY #800,#700,128:NEXT:END
12 FOR P=W+6 TO W+149 STEP 11:A=PEEK(P-6)-48:B=PEEK(P-5)-48
13 FOR K=0 TO 3:A=A%8*8+7-A/8:B=B%8*8+7-B/8
14 V=V+PEEK(P+[A]%2*3+[B]%2)+PEEK(P+[A^7]%2*3+[B^7]%2):NEXT:NEXT:RTN
"#;

/// The text before, between and after the strings, with any comments that a person has added.
#[derive(Clone, Serialize, Deserialize)]
pub struct Text(Vec<String>);

impl Default for Text {
    fn default() -> Self {
        Self(PROGRAM.split("{}").map(String::from).collect())
    }
}

impl Text {
    /// The text and the weights of `file`, if it is this program, however it is laid out.
    pub fn read(file: &[u8]) -> Option<(Self, Vec<i8>)> {
        let listing = listing::parse(file).ok()?;
        let source = listing.without_data(&Program::new(Capacity::STANDARD));
        let (parts, strings) =
            listing::parse(source.as_bytes()).ok()?.cut_at_strings(STRING_LENGTH)?;
        let data = strings.concat();
        let weights = data.chunks(PAIR_LENGTH).flat_map(|pair| &pair[2..]);
        let weights = Vec::from_iter(weights.map(|&it| (it as i8).wrapping_sub(ZERO)));
        let is_in_range = |weight: &i8| (-LARGEST_WEIGHT..=LARGEST_WEIGHT).contains(weight);
        if weights.len() != WEIGHTS || !weights.iter().all(is_in_range) {
            return None;
        }
        let expected = listing::parse(Self::default().program(&weights).as_bytes()).ok()?;
        (code(&listing)? == code(&expected)?).then_some((Self(parts), weights))
    }

    fn program(&self, weights: &[i8]) -> String {
        let mut data = String::new();
        for (squares, weights) in PAIRS.iter().zip(weights.chunks(WEIGHTS_A_PAIR)) {
            data.extend(squares.iter().map(|square| char::from(b'0' + square)));
            data.extend(weights.iter().map(|weight| char::from((ZERO + weight) as u8)));
        }
        let strings = (0..STRINGS).map(|it| &data[it * STRING_LENGTH..][..STRING_LENGTH]);
        self.0.iter().zip(strings.chain([""])).flat_map(|(part, string)| [part, string]).collect()
    }

    pub fn with(&self, weights: &[i8], games: u64) -> String {
        trained::marked(&self.program(weights), games)
    }
}

/// The tokens that `listing` leaves in the machine, each with its line's number and any string's text.
/// So comments, layout, case, and a `NEW` or `RUN` around the program make no difference.
fn code(listing: &Listing) -> Option<Vec<(LineNumber, Token, Vec<u8>)>> {
    let mut program = Program::new(Capacity::LARGEST);
    program.replace(&listing.program_bytes(Capacity::LARGEST).ok()?).ok()?;
    let mut code = Vec::new();
    for line in program.lines() {
        for (token, span) in lexer::tokens(line.text, 0) {
            match token {
                Token::Apostrophe | Token::Rem => break,
                Token::String => code.push((line.number, token, line.text[span].to_vec())),
                _ => code.push((line.number, token, Vec::new())),
            }
        }
    }
    // The colon before a comment belongs to it.
    let lines = code.chunk_by(|a, b| a.0 == b.0);
    let end = |line: &[(_, Token, _)]| line.iter().rposition(|it| it.1 != Token::Colon);
    Some(lines.flat_map(|line| &line[..end(line).map_or(0, |last| last + 1)]).cloned().collect())
}
