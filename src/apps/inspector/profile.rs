//! How often each line ran.

use crate::i18n::{Message, msg};
use crate::machine::{Address, Line, Program, charset};

#[derive(Default)]
pub struct Profile {
    /// How often the statement at each offset of the program was started.
    counts: Vec<u64>,
    /// Where each line was when it was counted.
    layout: Vec<Address>,
}

pub struct Tally {
    /// How often the line was started from its beginning.
    pub runs: u64,
    pub statements: u64,
}

impl Profile {
    pub fn count(&mut self, statement: Address, change: i64, program: &Program) {
        if self.counts.is_empty() {
            self.counts = vec![0; program.capacity().bytes()];
            self.layout = layout(program).collect();
        }
        if let Some(count) = self.counts.get_mut(statement.offset_from(Address::PROGRAM)) {
            *count = count.saturating_add_signed(change);
        }
    }

    /// Starts afresh if the lines have moved.
    pub fn follow_edits(&mut self, program: &Program) {
        if !self.counts.is_empty() && !layout(program).eq(self.layout.iter().copied()) {
            self.counts.clear();
        }
    }

    pub fn of(&self, line: &Line) -> Tally {
        let start = line.address.offset_from(Address::PROGRAM);
        let counts = self.counts.iter().skip(start).take(line.text.len()).copied();
        Tally {
            runs: counts.clone().find(|&count| count > 0).unwrap_or(0),
            statements: counts.sum(),
        }
    }

    /// `--profile`.
    pub fn report(&self, program: &Program) -> Message {
        let total: u64 = program.lines().map(|line| self.of(&line).statements).sum();
        let heading =
            msg!("      runs  statements  share  line", "      回数      命令数   割合  行");
        let rows = program.lines().map(|line| {
            let Tally { runs, statements } = self.of(&line);
            let share = 100.0 * statements as f64 / total.max(1) as f64;
            let text = charset::to_text(line.text);
            Message::verbatim(format!(
                "{runs:>10} {statements:>11} {share:>5.1}%  {} {text}",
                line.number
            ))
        });
        Message::lines([heading].into_iter().chain(rows))
    }
}

fn layout(program: &Program) -> impl Iterator<Item = Address> {
    program.lines().map(|line| line.address)
}
