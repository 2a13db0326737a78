//! Which statements a run can come to.

use std::collections::BTreeMap;

use super::{Code, constant, jump_target};
use crate::basic::lexer::{self, Token};
use crate::basic::syntax::{Parser, Statement, StatementKind};
use crate::listing::outline::{command_of, is_sound, leaves};

/// A line, by its place in [`Code::lines`], and an offset into its text.
pub type Point = (usize, usize);

pub struct Flow {
    /// What is reached from the top by falling through and by jumps to fixed lines.
    pub reached: BTreeMap<Point, Statement>,
    /// Whether any of that jumps to a line that it works out, which could be any line.
    pub has_computed_jump: bool,
}

impl Flow {
    pub fn of(code: &Code) -> Self {
        let mut flow = Self { reached: BTreeMap::new(), has_computed_jump: false };
        let mut waiting: Vec<Point> = vec![(0, 0)];
        for statement in code.commands.iter().flat_map(|command| &command.statements) {
            flow.follow_jump(code, statement, &mut waiting);
        }
        let mut visited = std::collections::HashSet::new();
        while let Some(point @ (index, offset)) = waiting.pop() {
            let Some(parsed) = code.lines.get(index).filter(|_| visited.insert(point)) else {
                continue;
            };
            let next_line = (index + 1, 0);
            let Some(statement) =
                Parser::new(&parsed.line.text, &code.program).starting_at(offset).next()
            else {
                waiting.push(next_line);
                continue;
            };
            let onward = (index, statement.span.end);
            flow.follow_jump(code, &statement, &mut waiting);
            match &statement.kind {
                // Once it is mended it will go on, so the mistakes after it count too.
                _ if !is_sound(&statement) => {
                    let mut rest = lexer::tokens(&parsed.line.text, statement.span.end)
                        .take_while(|(token, _)| !matches!(token, Token::Apostrophe | Token::Rem));
                    let colon = rest.find(|(token, _)| *token == Token::Colon);
                    waiting.extend(
                        colon.map(|(_, span)| (index, span.end)).into_iter().chain([next_line]),
                    );
                }
                StatementKind::Else => waiting.push(next_line),
                StatementKind::If { condition, otherwise } => {
                    let is_true = constant(condition).map(|value| value != 0);
                    waiting.extend((is_true != Some(false)).then_some(onward));
                    waiting.extend(
                        (is_true != Some(true))
                            .then(|| otherwise.map_or(next_line, |at| (index, at))),
                    );
                }
                _ if command_of(&statement).is_some_and(leaves) => {}
                _ => waiting.push(onward),
            }
            flow.reached.insert((index, statement.span.start), statement);
        }
        flow
    }

    fn follow_jump(&mut self, code: &Code, statement: &Statement, waiting: &mut Vec<Point>) {
        match jump_target(statement).map(constant) {
            Some(Some(number)) => waiting.extend(code.index_of(number).map(|index| (index, 0))),
            Some(None) => self.has_computed_jump = true,
            None => {}
        }
    }
}
