//! A network as a listing. docs/formats.md describes this stored format.

use serde::{Deserialize, Serialize};

use super::network::{PAIRS, WEIGHTS, WEIGHTS_A_PAIR};
use crate::listing::{self, trained};
use crate::machine::{Capacity, Program};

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
        let (mut parts, mut weights, mut start) = (Vec::new(), Vec::new(), 0);
        let quotes = Vec::from_iter(source.match_indices('"').map(|(at, _)| at));
        for ends in quotes.windows(2).filter(|it| it[1] - it[0] == STRING_LENGTH + 1) {
            let pairs = source.as_bytes()[ends[0] + 1..ends[1]].chunks(PAIR_LENGTH);
            weights.extend(pairs.flat_map(|it| &it[2..]).map(|&it| (it as i8).wrapping_sub(ZERO)));
            parts.push(source[start..=ends[0]].to_owned());
            start = ends[1];
        }
        parts.push(source[start..].to_owned());
        let is_in_range = |weight: &i8| (-LARGEST_WEIGHT..=LARGEST_WEIGHT).contains(weight);
        if weights.len() != WEIGHTS || !weights.iter().all(is_in_range) {
            return None;
        }
        let expected = listing::parse(Self::default().program(&weights).as_bytes()).ok()?;
        (listing.essence() == expected.essence()).then_some((Self(parts), weights))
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
