//! The arms of the inner loop. Most are superinstructions: they run several instructions in a row
//! for the price of one dispatch.
//!
//! Fusing changes only which routine an instruction starts. Those that it covers stay as they
//! are, so a jump can land among them, and an error is raised at the very one that failed.

mod table;

pub(super) use table::routines;

use super::keywords::Operator;

/// The most instructions that one routine runs.
pub const LONGEST_ROUTINE: usize = 4;

/// Which of an instruction's cells was written by the instruction before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fed {
    None,
    A,
    B,
    Subject,
}

#[rustfmt::skip]
macro_rules! fed {
    () => { _ };
    (a) => { Fed::A };
    (b) => { Fed::B };
    (subject) => { Fed::Subject };
}

macro_rules! declare {
    ($($single:ident)*; $($name:ident = $($part:ident $(($fed:ident))?)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Routine {
            $($single,)*
            $($name,)*
        }

        impl Routine {
            /// The one that runs the most of these instructions, from the first on.
            pub fn longest_for(next: [(Self, Fed); LONGEST_ROUTINE]) -> Self {
                match next[..] {
                    $([$((Self::$part, fed!($($fed)?)),)* ..] => Self::$name,)*
                    _ => next[0].0,
                }
            }

            /// Each fused routine, with its parts and the field that each is fed in.
            #[cfg(test)]
            pub const FUSED: &[(Self, &[(Self, &str)])] =
                &[$((Self::$name, &[$((Self::$part, stringify!($($fed)?))),*])),*];
        }
    };
}
routines!(declare);

impl Routine {
    /// The routine for an operator that is not a comparison.
    pub fn of_arithmetic(operator: Operator) -> Option<Self> {
        macro_rules! same_name {
            ($($name:ident)*) => {
                match operator {
                    $(Operator::$name => Some(Self::$name),)*
                    _ => None,
                }
            };
        }
        same_name!(Add Subtract Multiply Divide Remainder BitAnd BitOr BitXor ShiftLeft ShiftRight And Or)
    }
}
