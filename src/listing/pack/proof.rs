//! Proving that a program leaves its own text alone, so that the text may change.

use crate::basic::Computer;
use crate::basic::keywords::Command;
use crate::basic::syntax::{ExpressionKind, Statement, StatementKind};
use crate::listing::Listing;
use crate::listing::analysis::footprint::{Effort, Footprint, Start};
use crate::listing::analysis::self_reference::{Contact, contacts};
use crate::listing::analysis::{Code, expressions};
use crate::listing::outline::command_of;
use crate::listing::problem::Obstacle;
use crate::machine::{Address, Capacity, LineNumber};

impl Listing {
    /// The contact most to blame, of those that the program's footprint does not rule out.
    pub(super) fn first_contact<'a>(&self, code: &Code<'a>, effort: Effort) -> Option<Contact<'a>> {
        let mut all = contacts(code);
        let is_by_address = |it: &Contact| {
            use Obstacle::*;
            matches!(it.kind, ReadsText | WritesText | WritesVariables)
        };
        if all.iter().any(is_by_address)
            && let Some(footprint) = self.footprint_clear_of_text(code, effort)
        {
            // A line that no run from the top comes to may still be entered by hand.
            let is_covered = |it: &Contact| {
                it.line.number.is_some_and(|number| footprint.reaches(LineNumber(number as i16)))
            };
            all.retain(|it| !(is_by_address(it) && is_covered(it)));
        }
        all.into_iter().next()
    }

    fn footprint_clear_of_text(&self, code: &Code, effort: Effort) -> Option<Footprint> {
        if !code.commands.iter().flat_map(|it| &it.statements).all(always_loads_alike) {
            return None;
        }
        let mut computer = Computer::new(Capacity::LARGEST);
        self.load_into(&mut computer).ok()?;
        let start = if code.may_be_player() { Start::Learner } else { Start::Program };
        let first = usize::from(Address::PROGRAM.0);
        let text = first..first + code.program.used() + 2;
        Footprint::of(&computer.machine, start, effort).filter(|it| !it.touches(text))
    }
}

/// Whether an unnumbered statement leaves the same memory wherever and whenever it is typed.
fn always_loads_alike(statement: &Statement) -> bool {
    use Command::*;
    let may_vary =
        |kind: &_| matches!(kind, ExpressionKind::Call(..) | ExpressionKind::String { .. });
    !expressions(statement).iter().any(|part| may_vary(&part.kind))
        && !matches!(statement.kind, StatementKind::Input { .. } | StatementKind::Print(_))
        && command_of(statement)
            .is_none_or(|it| matches!(it, New | Run | Save | ClearScreen | ClearVariables))
}
