//! Compiling the condition of an `IF` straight into jumps.

use super::Compiler;
use super::expression::calls_machine_code;
use crate::basic::keywords::{Operator, Prefix};
use crate::basic::op::Op;
use crate::basic::syntax::{Expression, ExpressionKind as Kind};
use crate::machine::Address;

/// The operands of a row of `AND`s, or of `OR`s.
fn terms(expression: &Expression, joiner: Operator) -> Vec<&Expression> {
    match &expression.kind {
        Kind::Binary(operator, left, right) if *operator == joiner => {
            [terms(left, joiner), terms(right, joiner)].concat()
        }
        _ => vec![expression],
    }
}

impl Compiler<'_> {
    /// Jumps to `target` if the condition's truth is `wanted`. The code for `next` must follow.
    pub(super) fn branch_on(
        &mut self,
        condition: &Expression,
        wanted: bool,
        target: Address,
        next: Address,
    ) {
        let Kind::Binary(joiner @ (Operator::And | Operator::Or), ..) = condition.kind else {
            return self.jump_if(condition, wanted, target);
        };
        // The language has no short circuit, but nobody can tell if what is skipped is harmless.
        let (mut terms, harmless): (Vec<_>, Vec<_>) =
            terms(condition, joiner).into_iter().partition(|term| !self.is_harmless(term));
        if terms.len() > 1 || calls_machine_code(condition) {
            return self.jump_if(condition, wanted, target);
        }
        terms.extend(harmless);
        let last = terms.pop().expect("an operator has operands");
        let decisive = joiner == Operator::Or;
        for term in terms {
            let decided = if decisive == wanted { target } else { next };
            self.scoped(|this| this.jump_if(term, decisive, decided));
        }
        self.jump_if(last, wanted, target);
    }

    /// Whether working it out can neither fail nor change anything.
    fn is_harmless(&self, expression: &Expression) -> bool {
        let may_be_out_of_range = |part: &Expression| {
            matches!(part.kind, Kind::Element(_)) && self.fixed_cell(part).is_none()
        };
        self.only_reads(expression) && !expression.any(&mut { may_be_out_of_range })
    }

    fn jump_if(&mut self, condition: &Expression, wanted: bool, target: Address) {
        use Operator::*;
        let zero = Expression { kind: Kind::Number(0), span: 0..0 };
        let (operator, left, right) = match &condition.kind {
            Kind::Prefix(Prefix::Not, inner) => return self.jump_if(inner, !wanted, target),
            Kind::Binary(
                operator @ (Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual),
                left,
                right,
            ) => (*operator, &**left, &**right),
            _ => (NotEqual, condition, &zero),
        };
        let (a, b) = self.values(left, right);
        let operator = match operator {
            _ if wanted => operator,
            Equal => NotEqual,
            Less => GreaterOrEqual,
            LessOrEqual => Greater,
            Greater => LessOrEqual,
            GreaterOrEqual => Less,
            _ => Equal,
        };
        self.jump(Op::JumpIf(operator, a, b), target);
    }
}
