//! A program as steps that point at each other, and which variables matter at each.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::basic::keywords::{Command, Function, Operator};
use crate::basic::lexer;
use crate::basic::syntax::{
    Expression, ExpressionKind as Kind, Parser, Statement, StatementKind as Is,
};
use crate::listing::analysis::{constant, expressions, jump_target, literal, target};
use crate::listing::outline::{command_of, leaves};
use crate::machine::{Address, Cell, Line, Program};
use crate::sorting::Arrange;

/// A set of variables, with `A` as the lowest bit.
pub type Letters = u32;

pub const LETTERS: usize = 26;

pub fn letter(expression: &Expression) -> Option<usize> {
    match expression.kind {
        Kind::Variable(cell) => Some(usize::from(cell.0 - Cell::letter(b'A').0)),
        _ => None,
    }
}

fn letters_in(expression: &Expression) -> Letters {
    let mut found = 0;
    expression.any(&mut |part| {
        found |= letter(part).map_or(0, |it| 1 << it);
        false
    });
    found
}

fn letters_of(statement: &Statement) -> Letters {
    expressions(statement).into_iter().filter_map(letter).fold(0, |all, it| all | 1 << it)
}

fn indices_of(statement: &Statement) -> Letters {
    let index = |part: &Expression| match &part.kind {
        Kind::Element(index) => letter(index),
        _ => None,
    };
    expressions(statement).into_iter().filter_map(index).fold(0, |all, it| all | 1 << it)
}

fn letter_set_by(statement: &Statement) -> Letters {
    target(statement).and_then(letter).map_or(0, |it| 1 << it)
}

pub struct Step {
    /// `None` at the end of a line.
    pub statement: Option<Statement>,
    /// An index into [`Graph::lines`].
    pub line: usize,
    pub next: usize,
    /// Where a false `IF` goes.
    pub otherwise: usize,
    /// The variables that the statement names.
    pub letters: Letters,
    /// Those that are the whole index of an array cell.
    pub indices: Letters,
}

/// Step `n` starts line `n`, and the step after the last of those is the end of the program.
pub struct Graph<'a> {
    pub lines: Vec<Line<'a>>,
    pub steps: Vec<Step>,
    /// The addresses of the text and of the zeros that end it.
    pub text: Range<usize>,
    /// The addresses of what each comment says.
    pub comments: Vec<Range<usize>>,
}

impl<'a> Graph<'a> {
    pub fn of(program: &'a Program) -> Self {
        let lines: Vec<_> = program.lines().collect();
        let mut points: Vec<_> = (0..=lines.len()).map(|line| (line, 0)).collect();
        let mut known: BTreeMap<_, _> = points.iter().copied().zip(0..).collect();
        let (mut steps, mut comments) = (Vec::new(), Vec::new());
        while let Some(&(line, offset)) = points.get(steps.len()) {
            let mut step_at = |offset| {
                *known.entry((line, offset)).or_insert_with(|| {
                    points.push((line, offset));
                    points.len() - 1
                })
            };
            let parse = |it: &Line| Parser::new(it.text, program).starting_at(offset).next();
            let statement = lines.get(line).and_then(parse);
            let (mut next, mut otherwise) = (line + 1, line + 1);
            if let Some(statement) = statement.as_ref().filter(|it| it.kind != Is::Else) {
                next = step_at(statement.span.end);
                if let Is::If { otherwise: Some(offset), .. } = statement.kind {
                    otherwise = step_at(offset);
                } else if statement.kind == Is::Comment {
                    let Line { address, text, .. } = lines[line];
                    let mark = lexer::token_at(text, statement.span.start).1;
                    comments.push(
                        usize::from(address.0) + mark.end..usize::from(address.0) + text.len(),
                    );
                }
            }
            let letters = statement.as_ref().map_or(0, letters_of);
            let indices = statement.as_ref().map_or(0, indices_of);
            steps.push(Step { statement, line, next, otherwise, letters, indices });
        }
        let start = usize::from(Address::PROGRAM.0);
        Self { lines, steps, text: start..start + program.used() + 2, comments }
    }

    pub fn end(&self) -> usize {
        self.lines.len()
    }

    fn statements(&self) -> impl Iterator<Item = (usize, &Statement)> {
        self.steps.iter().enumerate().filter_map(|(at, it)| Some((at, it.statement.as_ref()?)))
    }

    /// The numbers in the program and their neighbours, at which a growing bound may come to rest.
    pub fn thresholds(&self) -> BTreeSet<i32> {
        let numbers = self.statements().flat_map(|(_, it)| expressions(it)).filter_map(literal);
        let near = |number: i32| [number - 1, number, number + 1, -number];
        let fits = |&number: &i32| i16::try_from(number).is_ok();
        numbers.chain([0, 255]).map(i32::from).flat_map(near).filter(fits).collect()
    }

    /// The variables that addresses and poked bytes are made from, and those that are counted both
    /// up and down, as the depth of a search is.
    pub fn address_variables(&self) -> Letters {
        let (mut found, mut raised, mut lowered) = (0, 0, 0);
        for (at, statement) in self.statements() {
            match &statement.kind {
                Is::Poke { .. } | Is::Command(Command::Copy, _) => found |= self.steps[at].letters,
                Is::Assign { target, values } => {
                    if let [Expression { kind: Kind::Binary(operator, old, step), .. }] =
                        &values[..]
                        && old.kind == target.kind
                        && constant(step).is_some()
                    {
                        match operator {
                            Operator::Add => raised |= letter_set_by(statement),
                            Operator::Subtract => lowered |= letter_set_by(statement),
                            _ => {}
                        }
                    }
                }
                _ => {}
            }
            for part in expressions(statement) {
                if matches!(part.kind, Kind::Call(Function::Peek, _)) {
                    found |= letters_in(part);
                }
            }
        }
        found |= raised & lowered;
        loop {
            let sources = self.statements().filter(|(_, it)| letter_set_by(it) & found != 0);
            let grown = sources.fold(found, |all, (at, _)| all | self.steps[at].letters);
            if std::mem::replace(&mut found, grown) == grown {
                return found;
            }
        }
    }

    /// For each step, the variables whose values may yet be used. The search forgets the others,
    /// which is always sound, so `NEXT` and `RTN` may be matched by the layout of the text.
    pub fn live_variables(&self) -> Vec<Letters> {
        let mut in_order: Vec<_> = self.statements().collect();
        in_order.arrange_by_key(|&(at, statement)| (self.steps[at].line, statement.span.start));
        let line_of = |statement| {
            let number = constant(jump_target(statement)?)?;
            self.lines.iter().position(|line| line.number.0 == number)
        };
        let calls: Vec<_> = (in_order.iter())
            .filter(|(_, it)| command_of(it) == Some(Command::Gosub))
            .filter_map(|&(at, it)| Some((line_of(it)?, self.steps[at].next)))
            .collect();

        let mut successors: Vec<_> = self.steps.iter().map(|step| vec![step.next]).collect();
        successors[self.end()] = vec![0];
        let (mut used, mut set) = (vec![0; self.steps.len()], vec![0; self.steps.len()]);
        let (mut open_loops, mut last_loop) = (Vec::new(), None);
        for (at, statement) in in_order {
            let step = &self.steps[at];
            let is_read =
                |&part: &&Expression| !target(statement).is_some_and(|it| std::ptr::eq(it, part));
            let read = expressions(statement).into_iter().filter(is_read).filter_map(letter);
            (used[at], set[at]) = (read.fold(0, |all, it| all | 1 << it), letter_set_by(statement));
            match statement.kind {
                Is::If { .. } => successors[at].push(step.otherwise),
                Is::For { .. } => open_loops.push(step),
                Is::Next => {
                    last_loop = open_loops.pop().or(last_loop);
                    used[at] = last_loop.map_or(0, |header| header.letters);
                    successors[at].extend(last_loop.map(|header| header.next));
                }
                Is::Command(Command::Goto | Command::Gosub, _) => {
                    successors[at] =
                        line_of(statement).map_or_else(|| (0..self.end()).collect(), |it| vec![it]);
                }
                Is::Command(Command::Return, _) => {
                    let routine = calls.iter().map(|it| it.0).filter(|&it| it <= step.line).max();
                    let callers = calls.iter().filter(|it| Some(it.0) == routine);
                    successors[at] = callers.map(|it| it.1).collect();
                }
                Is::Command(Command::Continue, _) => successors[at] = vec![step.line],
                Is::Command(command, _) if leaves(command) => successors[at] = vec![0],
                _ => {}
            }
        }
        let mut live = used.clone();
        loop {
            let mut has_grown = false;
            for at in (0..live.len()).rev() {
                let later = successors[at].iter().fold(0, |all, &it| all | live[it]);
                let now = used[at] | later & !set[at];
                has_grown |= std::mem::replace(&mut live[at], now) != now;
            }
            if !has_grown {
                return live;
            }
        }
    }
}
