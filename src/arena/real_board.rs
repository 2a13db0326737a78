//! How long a listing would think on a real board, which is far slower than any contest.

use serde::Serialize;

use crate::i18n::{Message, msg};
use crate::text::grouped;

/// About the pace of the usual board. The later RISC-V one is some nine times as fast.
const STATEMENTS_A_SECOND: f64 = 1000.0;

/// The seconds that a listing's moves would take on a real board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RealBoardTime {
    pub mean: f64,
    pub longest: f64,
}

impl RealBoardTime {
    /// From the statements that its moves ran.
    pub fn of_statements(mean: f64, longest: u64) -> Self {
        Self { mean: mean / STATEMENTS_A_SECOND, longest: longest as f64 / STATEMENTS_A_SECOND }
    }

    /// A sentence about the listing called `name`.
    pub fn sentence(self, name: &str) -> Message {
        let (mean, longest) = (roughly(self.mean), roughly(self.longest));
        match mean.english() == longest.english() {
            true => msg!(
                "On a real board, a move of {name} would take {mean}.",
                "本物のマシンでは、{name} の 1 手にかかる時間は{mean}です。",
                mean
            ),
            false => msg!(
                "On a real board, a move of {name} would take {mean}, and its longest {longest}.",
                "本物のマシンでは、{name} の 1 手にかかる時間は{mean}、いちばん長い手は{longest}です。",
                mean,
                longest
            ),
        }
    }
}

/// Such as `about 3 minutes`. A unit takes over at two of itself, so that the rounding stays small.
pub fn roughly(seconds: f64) -> Message {
    let whole = |unit: f64| grouped((seconds / unit).round() as u64);
    match seconds {
        ..0.095 => msg!("under 0.1 seconds", "ほんの一しゅん (0.1 秒未満)"),
        ..1.95 => msg!("about {seconds:.1} seconds", "約 {seconds:.1} 秒"),
        ..119.5 => msg!("about {n} seconds", "約 {n} 秒", n = whole(1.0)),
        ..7170.0 => msg!("about {n} minutes", "約 {n} 分", n = whole(60.0)),
        ..171_000.0 => msg!("about {n} hours", "約 {n} 時間", n = whole(3600.0)),
        _ => msg!("about {n} days", "約 {n} 日", n = whole(86_400.0)),
    }
}
