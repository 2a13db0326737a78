//! What a file says about a game besides its moves.

use serde::{Deserialize, Serialize};

use crate::i18n::{Message, msg};

/// A longer name is cut, in characters.
const LONGEST_DETAIL: usize = 100;

/// Each is as the file has it, on one line and without control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    pub black: Option<String>,
    pub white: Option<String>,
    pub date: Option<String>,
    pub event: Option<String>,
    pub result: Option<String>,
}

impl Details {
    /// Those that are known, each beside its label.
    pub fn facts(&self) -> Vec<(Message, Message)> {
        let text = |detail: &Option<String>| detail.as_ref().map(Message::verbatim);
        let facts = [
            (msg!("Black", "黒"), text(&self.black)),
            (msg!("White", "白"), text(&self.white)),
            (msg!("Event", "大会"), text(&self.event)),
            (msg!("Date", "日付"), text(&self.date)),
            (msg!("Recorded result", "記録された結果"), self.outcome()),
        ];
        facts.into_iter().filter_map(|(label, fact)| Some((label, fact?))).collect()
    }

    /// The result, with GGF's and SGF's codes for an early end put into words.
    pub fn outcome(&self) -> Option<Message> {
        let result = self.result.as_ref()?;
        let code = result.to_lowercase();
        let (black_won, how) = match (code.split_once('+'), code.split_once(':')) {
            (Some((winner @ ("b" | "w"), how)), _) => (winner == "b", how),
            (_, Some((lead, how))) if lead.parse::<f32>().is_ok_and(|lead| lead != 0.0) => {
                (!lead.starts_with('-'), how)
            }
            _ => (false, ""),
        };
        Some(match (black_won, how) {
            (true, "r" | "resign") => msg!("white resigned", "白の投了 (とうりょう)"),
            (false, "r" | "resign") => msg!("black resigned", "黒の投了 (とうりょう)"),
            (true, "t" | "time") => msg!("white lost on time", "白の時間切れ"),
            (false, "t" | "time") => msg!("black lost on time", "黒の時間切れ"),
            _ => Message::verbatim(result),
        })
    }

    /// The detail that a header such as `Black:` or `[Date ...]` names. `key` is in lower case.
    pub(super) fn named(&mut self, key: &str) -> Option<&mut Option<String>> {
        Some(match key {
            "black" | "黒" | "黒番" | "先手" => &mut self.black,
            "white" | "白" | "白番" | "後手" => &mut self.white,
            "date" | "日付" | "日時" | "対局日" => &mut self.date,
            "event" | "tournament" | "大会" | "大会名" => &mut self.event,
            "result" | "score" | "結果" => &mut self.result,
            _ => return None,
        })
    }
}

/// `text` as a detail, unless it is blank or one of the marks for something unknown.
pub(super) fn detail(text: &str) -> Option<String> {
    // The second kind would turn the rest of a line round.
    let acts =
        |c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let characters = text.trim().chars().take(LONGEST_DETAIL);
    let text: String = characters.map(|c| if acts(c) { ' ' } else { c }).collect();
    (!text.chars().all(|c| " ?*.-".contains(c))).then(|| text.trim().into())
}
