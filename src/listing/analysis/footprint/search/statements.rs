//! What each statement does to a state of the search. An error ends its path.

use super::super::Start;
use super::super::graph::{LETTERS, Letters, letter};
use super::super::memory::{SCREEN, VARIABLES, all_of, words_at};
use super::super::values::Variables;
use super::{DEEPEST_LOOPS, Loop, Precision, Search, State, TOP};
use crate::basic::keywords::{Command, Format, Operator};
use crate::basic::syntax::{
    Expression, ExpressionKind as Kind, PrintItem, Range, StatementKind as Is,
};
use crate::listing::analysis::bounds::{Interval, binary};
use crate::listing::outline::is_sound;
use crate::machine::{Address, Cell};

/// An exact variable that is given more values than this keeps them as an interval.
const WIDEST_SPLIT: i32 = 128;
/// The longest `COPY` that is followed byte by byte.
const LONGEST_COPY: i32 = 1024;

fn plus(values: Interval, offset: i32) -> Interval {
    binary(Operator::Add, values, Interval::exactly(offset))
}

/// A run goes on only if each of `indices` was within the array.
fn within_array(mut variables: Variables, indices: Letters) -> Option<Variables> {
    for letter in (0..LETTERS).filter(|it| indices >> it & 1 == 1) {
        variables[letter] = variables[letter].within(all_of(0..Cell::ARRAY_LENGTH as i32))?;
    }
    Some(variables)
}

impl Search<'_> {
    pub(super) fn take_step(&mut self, mut state: State) {
        let step = &self.graph.steps[state.step];
        let Some(statement) = &step.statement else {
            return match state.step == self.graph.end() {
                true => self.end_run(state),
                false => self.advance(state, step.next),
            };
        };
        match &statement.kind {
            _ if !is_sound(statement) => return self.has_failed = true,
            Is::If { condition, .. } => {
                for (truth, to) in [(false, step.otherwise), (true, step.next)] {
                    let found =
                        self.evaluator(state.step).assuming(condition, truth, state.variables);
                    if let Some(variables) = found.and_then(|it| within_array(it, step.indices)) {
                        self.advance(State { variables, ..state }, to);
                    }
                }
                return;
            }
            Is::Assign { target, values } => {
                if let Kind::Element(index) = &target.kind {
                    let first = self.value(index, &state);
                    for (offset, value) in (0..).zip(values) {
                        let value = self.value(value, &state);
                        self.memory.set_elements(plus(first, offset), value);
                    }
                } else {
                    let value = self.value(&values[0], &state);
                    let Some(variables) = within_array(state.variables, step.indices) else {
                        return;
                    };
                    state.variables = variables;
                    self.set(target, value, &mut state);
                    return self.split(state, target, step.next);
                }
            }
            Is::For { target, start, range: Some(range) } => {
                let first = self.value(start, &state);
                self.set(target, first, &mut state);
                self.limit_and_step(range, state.step, &state);
                if state.open_loops == DEEPEST_LOOPS {
                    return;
                }
                let may_vary = &mut |it: &Expression| {
                    matches!(it.kind, Kind::Element(_) | Kind::Call(..)) || it.kind == target.kind
                };
                let is_disturbed = letter(target).is_none()
                    || [start, &range.limit]
                        .into_iter()
                        .chain(&range.step)
                        .any(|it| it.any(may_vary));
                state.loops[state.open_loops] = Loop { header: state.step as u16, is_disturbed };
                state.open_loops += 1;
                return self.split(state, target, step.next);
            }
            Is::Next => {
                let Some(last) = state.open_loops.checked_sub(1) else { return };
                self.repeat(state, last);
                state.open_loops = last;
            }
            Is::Poke { address, values } => {
                let first = self.value(address, &state);
                for (offset, value) in (0..).zip(values) {
                    let value = self.value(value, &state);
                    self.poke(plus(first, offset), value, &mut state);
                }
            }
            Is::Print(items) => items.iter().for_each(|item| self.print(item, &mut state)),
            Is::Command(command, arguments) => return self.command(*command, arguments, state),
            // What is typed may be any expression, and so may read anything.
            Is::Input { .. } => self.has_failed = true,
            _ => {}
        }
        self.advance(state, step.next);
    }

    fn value(&mut self, expression: &Expression, state: &State) -> Interval {
        self.evaluator(state.step).value(expression, &state.variables)
    }

    fn set(&mut self, target: &Expression, values: Interval, state: &mut State) {
        if let Kind::Element(index) = &target.kind {
            let indices = self.value(index, state);
            self.memory.set_elements(indices, values);
        }
        letter(target).into_iter().for_each(|it| self.set_letter(it, values, state));
    }

    fn set_letter(&self, letter: usize, values: Interval, state: &mut State) {
        state.variables[letter] = values;
        for open in &mut state.loops[..state.open_loops] {
            open.is_disturbed |=
                self.graph.steps[usize::from(open.header)].letters >> letter & 1 == 1;
        }
    }

    fn is_exact(&self, letter: usize) -> bool {
        matches!(self.precision, Precision::Exact(letters) if letters >> letter & 1 == 1)
    }

    /// Goes on with each value of `target` apart, if that is an exact variable.
    fn split(&mut self, mut state: State, target: &Expression, next: usize) {
        let is_split =
            |&it: &usize| self.is_exact(it) && state.variables[it].width() <= WIDEST_SPLIT;
        let Some(letter) = letter(target).filter(is_split) else {
            return self.advance(state, next);
        };
        let Interval { least, most } = state.variables[letter];
        for value in least..=most {
            state.variables[letter] = Interval::exactly(value);
            self.advance(state, next);
        }
    }

    fn limit_and_step(&mut self, range: &Range, header: usize, state: &State) -> [Interval; 2] {
        let mut value = |it| self.evaluator(header).value(it, &state.variables);
        [value(&range.limit), range.step.as_ref().map_or(Interval::exactly(1), value)]
    }

    /// The `NEXT` that goes round again. It works the whole header out afresh.
    fn repeat(&mut self, mut state: State, innermost: usize) {
        let open = state.loops[innermost];
        let header = usize::from(open.header);
        let step = &self.graph.steps[header];
        let Some(Is::For { target, start, range: Some(range) }) =
            step.statement.as_ref().map(|it| &it.kind)
        else {
            return;
        };
        let [counter, first] =
            [target, start].map(|it| self.evaluator(header).value(it, &state.variables));
        let [limit, stride] = self.limit_and_step(range, header, &state);
        // `FOR` has seen to it that the step points at the limit.
        let rises = first.most <= limit.least || !open.is_disturbed && stride.least > 0;
        let falls = first.least > limit.most || !open.is_disturbed && stride.most < 0;
        let allowed = match (rises, falls) {
            (true, false) => Interval { most: limit.most, ..Interval::ANY },
            (false, true) => Interval { least: limit.least, ..Interval::ANY },
            _ => Interval::ANY,
        };
        let mut next = binary(Operator::Add, counter, stride);
        if !letter(target).is_some_and(|it| self.is_exact(it)) && allowed != Interval::ANY {
            // All the rounds that are left are taken at once.
            next = next.with(Interval::exactly(if rises { limit.most } else { limit.least }));
        }
        let is_last = counter.only().is_some() && counter == limit;
        let Some(next) = next.within(allowed).filter(|_| !is_last) else { return };
        state.step = header;
        self.set(target, next, &mut state);
        state.loops[innermost] = open;
        self.jump(State { step: step.next, ..state });
    }

    fn poke(&mut self, addresses: Interval, values: Interval, state: &mut State) {
        self.memory.poke(addresses, values);
        if addresses.overlaps(&VARIABLES) {
            let words = words_at(addresses);
            let is_hit =
                |&it: &usize| words.holds(Interval::exactly((Cell::ARRAY_LENGTH + it) as i32));
            (0..LETTERS).filter(is_hit).for_each(|it| self.set_letter(it, Interval::ANY, state));
        }
        let within = |range: &std::ops::Range<usize>| range.start as i32..range.end as i32;
        let is_in_comment = || {
            let mut comments = self.graph.comments.iter().map(within);
            comments.any(|it| it.contains(&addresses.least) && it.contains(&addresses.most))
        };
        self.has_failed |= addresses.overlaps(&within(&self.graph.text)) && !is_in_comment();
    }

    fn copy(&mut self, [to, from, count]: [Interval; 3], state: &mut State) {
        if let Some(count) = count.only().filter(|it| it.abs() <= LONGEST_COPY) {
            self.memory.work += count.unsigned_abs() as usize / 16;
            for offset in (0..count.abs()).map(|done| done * count.signum()) {
                let values = self.memory.peek(plus(from, offset));
                self.poke(plus(to, offset), values, state);
            }
            return;
        }
        let offsets = Interval::around([(count.least + 1).min(0), (count.most - 1).max(0)]);
        let values = self.memory.peek(binary(Operator::Add, from, offsets));
        self.poke(binary(Operator::Add, to, offsets), values, state);
    }

    fn read_string(&mut self, address: &Expression, state: &State) {
        if !matches!(address.kind, Kind::String { .. }) {
            let addresses = self.value(address, state);
            self.memory.read_string(addresses);
        }
    }

    fn print(&mut self, item: &PrintItem, state: &mut State) {
        if let PrintItem::Value(format, arguments) = item {
            arguments.iter().for_each(|it| _ = self.value(it, state));
            let text = self.graph.lines[self.graph.steps[state.step].line].text;
            // A control code can bring the cursor back.
            state.is_hidden &= match (format, &arguments[0].kind) {
                (Format::String, &Kind::String { start }) => {
                    text[start..].iter().all(|&it| it >= b' ')
                }
                (Format::String | Format::Character, _) => false,
                _ => true,
            };
            if *format == Format::String {
                self.read_string(&arguments[0], state);
            }
        }
        self.write_on_screen(state.is_hidden);
    }

    fn write_on_screen(&mut self, is_hidden: bool) {
        if !is_hidden && !std::mem::replace(&mut self.memory.footprint.prints_on_screen, true) {
            self.memory.spoil(SCREEN);
        }
    }

    fn command(&mut self, command: Command, arguments: &[Expression], mut state: State) {
        use Command::*;
        let step = &self.graph.steps[state.step];
        let values: Vec<_> = arguments.iter().map(|it| self.value(it, &state)).collect();
        match command {
            Goto | Gosub => {
                self.memory.work += self.graph.end() / 16;
                for (index, line) in self.graph.lines.iter().enumerate() {
                    match command {
                        _ if !values[0].holds(Interval::exactly(line.number.0.into())) => {}
                        Goto => self.meet(State { step: index, ..state }, index <= step.line),
                        _ => self.call(state, index),
                    }
                }
                return;
            }
            Return => return self.come_back(state),
            End | New => return self.end_run(state),
            Continue | Stop => return self.jump(State { step: step.line, ..state }),
            Run => return self.jump(State { step: 0, frame: TOP, open_loops: 0, ..state }),
            LoadAndRun if self.start == Start::Player => return self.end_run(state),
            Load | LoadAndRun | Reset | Sleep | Save | List | Renumber | RadioOut => {
                return self.has_failed = true;
            }
            Copy => self.copy([values[0], values[1], values[2]], &mut state),
            Play => arguments.iter().for_each(|it| self.read_string(it, &state)),
            ClearVariables => {
                self.memory.set_elements(Interval::ANY, Interval::exactly(0));
                (0..LETTERS).for_each(|it| self.set_letter(it, Interval::exactly(0), &mut state));
            }
            ClearPatterns => self.memory.spoil(Address::PATTERNS.0.into()..VARIABLES.start),
            ClearScreen | Video => {
                self.memory.clear_screen();
                state.is_hidden = false;
            }
            Locate => state.is_hidden = values.get(1).is_some_and(|row| row.most < 0),
            Scroll | Draw => self.memory.spoil(SCREEN),
            Files | Help => self.write_on_screen(false),
            _ => {}
        }
        self.advance(state, step.next);
    }
}
