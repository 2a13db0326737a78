//! The least and the most that each variable can hold, over a whole run on a fresh machine.

use std::ops::Range;

use super::{Code, constant, expressions, target};
use crate::basic::keywords::{Command, Function, Operator, Prefix};
use crate::basic::syntax::{Expression, ExpressionKind as Kind, Statement, StatementKind};
use crate::listing::outline::command_of;
use crate::machine::Cell;

/// All the values from `least` to `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub least: i32,
    pub most: i32,
}

impl Interval {
    pub const ANY: Self = Self { least: i16::MIN as i32, most: i16::MAX as i32 };

    /// The smallest that holds `values`, or [`Self::ANY`] if one of them would wrap.
    pub fn around<const N: usize>(values: [i32; N]) -> Self {
        let (least, most) = values
            .iter()
            .fold((i32::MAX, i32::MIN), |(least, most), &v| (least.min(v), most.max(v)));
        if least < Self::ANY.least || most > Self::ANY.most {
            Self::ANY
        } else {
            Self { least, most }
        }
    }

    pub const fn exactly(value: i32) -> Self {
        Self { least: value, most: value }
    }

    pub fn with(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    /// The values that are in both.
    pub fn within(self, other: Self) -> Option<Self> {
        let (least, most) = (self.least.max(other.least), self.most.min(other.most));
        (least <= most).then_some(Self { least, most })
    }

    pub fn holds(self, other: Self) -> bool {
        self.least <= other.least && other.most <= self.most
    }

    /// Its value, if it has just one.
    pub fn only(self) -> Option<i32> {
        (self.least == self.most).then_some(self.least)
    }

    /// How many values it has.
    pub fn width(self) -> i32 {
        self.most - self.least + 1
    }

    pub fn overlaps(self, range: &Range<i32>) -> bool {
        self.least < range.end && self.most >= range.start
    }

    /// For an operation that only rises or only falls with each argument.
    pub fn combine(self, other: Self, operation: fn(i32, i32) -> i32) -> Self {
        let corners =
            [self.least, self.most].map(|a| [other.least, other.most].map(|b| operation(a, b)));
        Self::around([corners[0][0], corners[0][1], corners[1][0], corners[1][1]])
    }
}

/// What a player is given before each move.
pub mod handed_over {
    use super::Interval;

    pub const SQUARE: Interval = Interval { least: -1, most: 2 };
    /// A legal square, or a number of flips or of walls.
    pub const MOVE: Interval = Interval { least: 0, most: 63 };
    pub const COUNT: Interval = Interval { least: 1, most: 38 };
    pub const ANSWER: Interval = Interval::exactly(-1);
}

/// The 26 variables, and then the whole array as one.
const SLOTS: usize = 27;
const ARRAY: usize = 26;

/// A variable that is still growing after this many passes is taken to hold anything.
const PATIENT_PASSES: usize = 8;

pub struct Bounds([Option<Interval>; SLOTS]);

fn slot(expression: &Expression) -> Option<usize> {
    match expression.kind {
        Kind::Variable(cell) => Some(usize::from(cell.0 - Cell::letter(b'A').0)),
        Kind::Element(_) => Some(ARRAY),
        _ => None,
    }
}

impl Bounds {
    /// For a program that writes to its variables through their addresses.
    pub const UNKNOWN: Self = Self([Some(Interval::ANY); SLOTS]);

    pub fn of(code: &Code) -> Self {
        let mut bounds =
            Self(set_before_use(code).map(|is_set| (!is_set).then(|| Interval::around([0]))));
        if code.may_be_player() {
            let given = [
                (ARRAY, handed_over::SQUARE.with(handed_over::MOVE)),
                (usize::from(b'M' - b'A'), handed_over::ANSWER),
                (usize::from(b'N' - b'A'), handed_over::COUNT),
            ];
            for (slot, values) in given {
                bounds.0[slot] = bounds.0[slot].map(|first| first.with(values));
            }
        }
        for pass in 0.. {
            let before = bounds.0;
            for (_, statement) in code.statements() {
                if let Some(slot) = target(statement).and_then(slot) {
                    let value = bounds.assigned_by(statement);
                    let grown = bounds.0[slot].map_or(value, |old| old.with(value));
                    let keeps_growing = pass >= PATIENT_PASSES && bounds.0[slot] != Some(grown);
                    bounds.0[slot] = Some(if keeps_growing { Interval::ANY } else { grown });
                }
            }
            if bounds.0 == before {
                break;
            }
        }
        bounds
    }

    fn assigned_by(&self, statement: &Statement) -> Interval {
        match &statement.kind {
            StatementKind::Assign { values, .. } => values
                .iter()
                .map(|value| self.value(value))
                .reduce(Interval::with)
                .unwrap_or(Interval::ANY),
            StatementKind::For { target, start, range: Some(range) } => {
                let (start, limit) = (self.value(start), self.value(&range.limit));
                let counter = slot(target)
                    .and_then(|slot| self.0[slot])
                    .unwrap_or(start)
                    .with(start)
                    .with(limit);
                // `NEXT` stops at the limit only if the direction cannot change and the step cannot wrap.
                let is_bounded = match range.step.as_ref().map_or(Some(1), constant).map(i32::from)
                {
                    Some(step @ 0..) => {
                        start.most <= limit.least && counter.most + step <= Interval::ANY.most
                    }
                    Some(step) => {
                        start.least > limit.most && counter.least + step >= Interval::ANY.least
                    }
                    None => false,
                };
                if is_bounded { counter } else { Interval::ANY }
            }
            _ => Interval::ANY,
        }
    }

    pub fn value(&self, expression: &Expression) -> Interval {
        if let Some(value) = constant(expression) {
            return Interval::around([value.into()]);
        }
        match &expression.kind {
            Kind::Variable(_) | Kind::Element(_) => {
                slot(expression).and_then(|slot| self.0[slot]).unwrap_or(Interval::around([0]))
            }
            Kind::Prefix(prefix, inner) => prefixed(*prefix, self.value(inner)),
            Kind::Binary(operator, left, right) => {
                binary(*operator, self.value(left), self.value(right))
            }
            Kind::Call(function, arguments) => {
                called(*function, arguments.first().map_or(Interval::ANY, |it| self.value(it)))
            }
            _ => Interval::ANY,
        }
    }
}

pub fn prefixed(prefix: Prefix, values: Interval) -> Interval {
    match prefix {
        Prefix::Not => binary(Operator::Equal, values, Interval::exactly(0)),
        Prefix::Negate => Interval::around([-values.least, -values.most]),
        Prefix::Complement => Interval::around([!values.least, !values.most]),
    }
}

/// What `function` can give, by its first argument.
pub fn called(function: Function, first: Interval) -> Interval {
    match function {
        Function::Random => Interval::around([0, (first.most - 1).max(0)]),
        Function::Abs if first.least >= 0 => first,
        Function::Abs => Interval::around([0, first.most.max(-first.least)]),
        Function::Peek | Function::ScreenCell | Function::Button => Interval::around([0, 255]),
        Function::Sin | Function::Cos => Interval::around([-256, 256]),
        _ => Interval::ANY,
    }
}

/// The comparison that is true when this one is false; `None` for any other operator.
pub fn opposite(operator: Operator) -> Option<Operator> {
    use Operator::*;
    Some(match operator {
        Equal => NotEqual,
        NotEqual => Equal,
        Less => GreaterOrEqual,
        LessOrEqual => Greater,
        Greater => LessOrEqual,
        GreaterOrEqual => Less,
        _ => return None,
    })
}

/// The values of each side for which a comparison can be true, or `None` if it never is.
pub fn compared(operator: Operator, a: Interval, b: Interval) -> Option<[Interval; 2]> {
    use Operator::*;
    let ordered = |low: Interval, high: Interval, gap: i32| {
        let below = Interval { most: high.most - gap, ..low };
        Some([low.within(below)?, high.within(Interval { least: low.least + gap, ..high })?])
    };
    let without = |values: Interval, other: Interval| {
        let is_out = |end| i32::from(other.only() == Some(end));
        let (least, most) =
            (values.least + is_out(values.least), values.most - is_out(values.most));
        values.within(Interval { least, most })
    };
    match operator {
        Equal => a.within(b).map(|both| [both; 2]),
        NotEqual => Some([without(a, b)?, without(b, a)?]),
        Less | LessOrEqual => ordered(a, b, (operator == Less).into()),
        _ => ordered(b, a, (operator == Greater).into()).map(|[b, a]| [a, b]),
    }
}

pub fn binary(operator: Operator, a: Interval, b: Interval) -> Interval {
    use Operator::*;
    if let (Some(a), Some(b)) = (a.only(), b.only()) {
        let value = operator.apply(a as i16, b as i16);
        return value.map_or(Interval::ANY, |it| Interval::exactly(it.into()));
    }
    if let Some(opposite) = opposite(operator) {
        let [may_fail, may_hold] = [opposite, operator].map(|it| compared(it, a, b).is_some());
        return Interval::around([(!may_fail).into(), may_hold.into()]);
    }
    let are_natural = a.least >= 0 && b.least >= 0;
    let all_bits = || ((a.most.max(b.most) + 1) as u32).next_power_of_two() as i32 - 1;
    match operator {
        Add => Interval::around([a.least + b.least, a.most + b.most]),
        Subtract => Interval::around([a.least - b.most, a.most - b.least]),
        Multiply => a.combine(b, |a, b| a * b),
        Divide if b.least > 0 => a.combine(b, |a, b| a / b),
        Remainder if b.least > 0 => {
            Interval::around([a.least.clamp(1 - b.most, 0), a.most.clamp(0, b.most - 1)])
        }
        BitAnd if are_natural => Interval::around([0, a.most.min(b.most)]),
        BitAnd if a.least >= 0 => Interval::around([0, a.most]),
        BitAnd if b.least >= 0 => Interval::around([0, b.most]),
        BitOr if are_natural => {
            Interval::around([a.least.max(b.least), all_bits().min(a.most + b.most)])
        }
        BitXor if are_natural => Interval::around([0, all_bits().min(a.most + b.most)]),
        ShiftLeft if are_natural && b.most < 16 => a.combine(b, |a, b| a << b),
        ShiftRight if are_natural && b.most < 16 => a.combine(b, |a, b| a >> b),
        ShiftRight if b.least > 0 => Interval::around([0, 0xFFFF >> b.least.min(16)]),
        And | Or => Interval::around([0, 1]),
        _ => Interval::ANY,
    }
}

/// The variables whose first 0 is never seen, since the program's opening statements set them.
fn set_before_use(code: &Code) -> [bool; SLOTS] {
    let (mut is_set, mut is_read, mut is_opening) = ([false; SLOTS], [false; SLOTS], true);
    for (line, statement) in code.statements() {
        let command = command_of(statement);
        if matches!(command, Some(Command::ClearVariables | Command::Reset)) {
            is_set = [false; SLOTS];
        }
        is_opening &= !matches!(statement.kind, StatementKind::If { .. } | StatementKind::Else)
            && super::jump_target(statement).is_none();
        let set = target(statement);
        for part in expressions(statement)
            .into_iter()
            .filter(|&part| !set.is_some_and(|set| std::ptr::eq(set, part)))
        {
            slot(part).into_iter().for_each(|slot| is_read[slot] = true);
        }
        if let Some(slot @ ..ARRAY) = set.and_then(slot) {
            is_set[slot] |= is_opening && line.number.is_some() && !is_read[slot];
        }
    }
    is_set
}
