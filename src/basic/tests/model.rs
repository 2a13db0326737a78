//! The compiler, with all its short cuts, against a plain evaluator of expression trees.

use proptest::prelude::*;
use proptest::sample::select;

use super::{run_by, started};
use crate::basic::{Error, Stop};
use crate::machine::{Cell, Random};
use crate::testing::seeded;

/// Loosest first.
const LEVELS: [&[&str]; 5] = [
    &["||"],
    &["&&"],
    &["=", "<>", "<", "<=", ">", ">="],
    &["+", "-", "|"],
    &["*", "/", "%", "&", "^", "<<", ">>"],
];

#[derive(Clone, Debug)]
enum Tree {
    Number(i16),
    Variable(u8),
    /// The text before and after the operand.
    Unary((&'static str, &'static str), Box<Tree>),
    Binary(&'static str, Box<Tree>, Box<Tree>),
}

fn value() -> impl Strategy<Value = i16> {
    prop_oneof![6 => -2..6i16, 1 => 15..18i16, 1 => select(vec![i16::MIN, i16::MAX, 101, 102])]
}

fn tree() -> impl Strategy<Value = Tree> {
    let leaf = prop_oneof![value().prop_map(Tree::Number), (b'A'..=b'D').prop_map(Tree::Variable)];
    leaf.prop_recursive(4, 12, 2, |inner| {
        let unary = vec![("-", ""), ("~", ""), ("!", ""), ("[", "]"), ("ABS(", ")"), ("RND(", ")")];
        let operator = select(&LEVELS[..]).prop_flat_map(select);
        let operand = inner.prop_map(Box::new);
        prop_oneof![
            1 => (select(unary), operand.clone()).prop_map(|(marks, a)| Tree::Unary(marks, a)),
            3 => (operator, operand.clone(), operand).prop_map(|(op, a, b)| Tree::Binary(op, a, b)),
        ]
    })
}

impl Tree {
    /// With brackets only where something at `level` needs them.
    fn text(&self, level: usize) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Variable(letter) => char::from(*letter).to_string(),
            Self::Unary((mark, ""), operand) => format!("{mark}{}", operand.text(LEVELS.len())),
            Self::Unary((open, close), operand) => format!("{open}{}{close}", operand.text(0)),
            Self::Binary(operator, left, right) => {
                let own = LEVELS.iter().position(|row| row.contains(operator)).unwrap();
                let text = format!("{}{operator}{}", left.text(own), right.text(own + 1));
                if own < level { format!("({text})") } else { text }
            }
        }
    }

    fn value(&self, variables: &[i16; 4], random: &mut Random) -> Result<i16, Error> {
        Ok(match self {
            Self::Number(number) => *number,
            Self::Variable(letter) => variables[usize::from(letter - b'A')],
            Self::Unary((mark, _), operand) => match (*mark, operand.value(variables, random)?) {
                ("-", a) => a.wrapping_neg(),
                ("~", a) => !a,
                ("!", a) => (a == 0).into(),
                ("ABS(", a) => a.wrapping_abs(),
                ("RND(", a) => random.rnd(a),
                (_, index @ 0..=101) => element(index),
                _ => return Err(Error::IndexOutOfRange),
            },
            Self::Binary(operator, left, right) => {
                let left = left.value(variables, random)?;
                apply(operator, left.into(), right.value(variables, random)?.into())? as i16
            }
        })
    }
}

fn element(index: i16) -> i16 {
    index * 7 % 5 - 1
}

fn apply(operator: &str, a: i32, b: i32) -> Result<i32, Error> {
    let shift_left = |by: i32| match by {
        0..16 => a << by,
        -15..0 => (a & 0xFFFF) >> -by,
        _ => 0,
    };
    Ok(match operator {
        "||" => (a != 0 || b != 0).into(),
        "&&" => (a != 0 && b != 0).into(),
        "=" => (a == b).into(),
        "<>" => (a != b).into(),
        "<" => (a < b).into(),
        "<=" => (a <= b).into(),
        ">" => (a > b).into(),
        ">=" => (a >= b).into(),
        "+" => a + b,
        "-" => a - b,
        "|" => a | b,
        "*" => a * b,
        "/" => a.checked_div(b).ok_or(Error::DivideByZero)?,
        "%" => a.checked_rem(b).ok_or(Error::DivideByZero)?,
        "&" => a & b,
        "^" => a ^ b,
        "<<" => shift_left(b),
        _ => shift_left(-b),
    })
}

/// What `line` leaves in `A`, and the next random number.
fn outcome(line: String, variables: [i16; 4]) -> (Result<i16, Error>, u32) {
    let mut computer = started(&[line, "END".into(), "A=1".into()]);
    let cells = &mut computer.machine.variables;
    (b'A'..).zip(variables).for_each(|(letter, value)| cells.set(Cell::letter(letter), value));
    (0..102).for_each(|index| cells.set(Cell(index as u8), element(index)));
    let Stop::Ended(ended) = run_by(&mut computer, 99, 99) else { panic!("it did not end") };
    let result = ended.map(|()| computer.machine.variables.get(Cell::letter(b'A')));
    (result.map_err(|fault| fault.error), computer.machine.random.draw())
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn an_expression_has_its_plain_value_as_a_value_and_as_a_condition(
        tree in tree(),
        variables in prop::array::uniform4(value()),
    ) {
        let (text, mut random) = (tree.text(0), Random::default());
        let value = tree.value(&variables, &mut random);
        let (truth, next) = (value.map(|value| i16::from(value != 0)), random.draw());
        prop_assert_eq!(outcome(format!("A={text}"), variables), (value, next));
        prop_assert_eq!(outcome(format!("[9]={text}:A=[9]"), variables), (value, next));
        prop_assert_eq!(outcome(format!("IF {text} THEN A=1 ELSE A=0"), variables), (truth, next));
        prop_assert_eq!(outcome(format!("IF {text} GOTO 3 ELSE A=0"), variables), (truth, next));
    }
}
