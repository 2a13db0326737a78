//! The inner loop.

use super::{Frame, Pause, Vm};
use crate::basic::Error;
use crate::basic::code::Code;
use crate::basic::compiler::points_away;
use crate::basic::instruction::Instruction;
use crate::basic::keywords::Operator;
use crate::basic::op::{Exit, Pc};
use crate::basic::routine::{Routine, routines};
use crate::machine::{Address, Cell, LineNumber, Machine, Variables, Word};

impl Vm {
    /// Runs until the fuel is spent or something needs the computer.
    ///
    /// Unless `FUSED`, it stops exactly. Fused, it finds the fuel overdrawn only after a jump, and
    /// may overdraw by as many statements as the code has.
    #[inline(never)]
    #[allow(unsafe_code, unused_assignments)]
    pub(super) fn interpret<const FUSED: bool>(
        &mut self,
        machine: &mut Machine,
        fuel: &mut i32,
    ) -> Pause {
        let code = &self.code.instructions;
        let mut it = code.at(self.pc);
        // The fuel plus the statements before `it`, a sum that only a jump changes.
        let mut mark = *fuel + i32::from(it.statements_before);
        macro_rules! innermost_loop {
            () => {
                code.at(self.loops.top().map_or(Code::MISSING, |open| open.pc))
            };
        }
        let mut loop_test = innermost_loop!();

        'run: loop {
            if mark < if FUSED { 0 } else { it.statements } {
                std::hint::cold_path();
                (self.pc, *fuel) = (it.pc, mark - it.statements_before as i32);
                return Pause::OutOfFuel;
            }

            // A routine hands each result on in a register, which is far sooner than through its cell.
            let mut latest = Word::ZERO;

            // Why it halts is worked out after the loop, which keeps each routine small.
            macro_rules! halt_if {
                ($condition:expr) => {
                    if $condition {
                        std::hint::cold_path();
                        break 'run;
                    }
                };
            }
            macro_rules! or_halt {
                ($option:expr) => {{
                    let Some(value) = $option else {
                        std::hint::cold_path();
                        break 'run;
                    };
                    value
                }};
            }
            macro_rules! after {
                ($cursor:expr) => {
                    // SAFETY: this is used only where the cursor's routine is known and is not `Exit`.
                    unsafe { $cursor.next() }
                };
            }
            macro_rules! go {
                (to $target:expr) => {{
                    let target = $target;
                    go!(target, target.statements_before as i32 - it.statements)
                }};
                () => {
                    go!(it.target(), it.jump.statements)
                };
                ($target:expr, $statements:expr) => {{
                    mark += $statements;
                    it = $target;
                    keep_apart();
                    continue 'run;
                }};
            }
            macro_rules! cell {
                ($cell:expr) => {
                    machine.variables[$cell]
                };
            }
            macro_rules! sum {
                ($parts:expr, $a:expr) => {
                    cell!($parts.b).plus($parts.number).plus($a)
                };
            }
            // The operands and the result. `$fed` says which operand, if any, is `latest`.
            #[rustfmt::skip]
            macro_rules! operand {
                (a, a) => { latest };
                (b, b) => { latest };
                (subject, subject) => { latest };
                ($field:ident, $fed:tt) => { cell!(it.$field) };
            }
            macro_rules! result {
                ($value:expr) => {{
                    latest = $value;
                    cell!(it.subject) = latest;
                }};
            }
            macro_rules! element {
                ($index:expr) => {
                    or_halt!(Cell::element($index.get()))
                };
            }
            macro_rules! computed_line {
                () => {
                    code.at(or_halt!(self.code.line(LineNumber(cell!(it.a).get()))))
                };
            }
            macro_rules! push {
                ($stack:ident, $pc:expr) => {
                    let frame = Frame { address: it.address(), pc: $pc };
                    halt_if!(!self.$stack.push(frame));
                };
            }
            // Goes to the loop's body, or else pops the loop.
            macro_rules! repeat {
                ($test:expr, $counter:expr) => {
                    let counter = $counter;
                    if step_loop(&mut machine.variables, counter, &$test) {
                        go!(
                            $test.target(),
                            $test.jump.statements + $test.statements - it.statements
                        );
                    }
                    self.loops.pop();
                    loop_test = innermost_loop!();
                };
            }

            // What each kind of instruction does.
            #[rustfmt::skip]
            macro_rules! execute {
                (Move $fed:tt) => { result!(operand!(a, $fed).plus(it.number)) };
                (Add $fed:tt) => { result!(sum!(it, operand!(a, $fed))) };
                (Equal $fed:tt) => { result!(Word::truth(execute!(a equals b $fed))) };
                (Less $fed:tt) => { result!(Word::truth(execute!(a precedes b $fed))) };
                (Abs $fed:tt) => { result!(operand!(a, $fed).abs()) };
                (Random $fed:tt) => { result!(Word::new(machine.random.rnd(operand!(a, $fed).get()))) };
                (Get $fed:tt) => { result!(cell!(element!(sum!(it, operand!(a, $fed))))) };
                (Set $fed:tt) => {{
                    let element = element!(sum!(it, operand!(a, $fed)));
                    cell!(element) = operand!(subject, $fed);
                }};
                (Peek $fed:tt) => {
                    result!(Word::new(machine.peek(sum!(it, operand!(a, $fed)).get().into()) as i16))
                };
                (Poke $fed:tt) => {{
                    let (address, byte) = (sum!(it, operand!(a, $fed)).get().into(), operand!(subject, $fed).get() as u8);
                    halt_if!(!machine.poke_screen(address, byte)
                        && poke_changes_code(machine, address, byte, &self.code, it.pc));
                }};
                (Copy $fed:tt) => {
                    halt_if!(!machine.copy(cell!(it.subject).get(), cell!(it.a).get(), cell!(it.b).get()));
                };
                (Jump $fed:tt) => { go!() };
                (IfEqual $fed:tt) => { if execute!(a equals b $fed) { go!() } };
                (IfLess $fed:tt) => { if execute!(a precedes b $fed) { go!() } };
                (JumpToLine $fed:tt) => {{
                    let target = computed_line!();
                    go!(to target)
                }};
                (Call $fed:tt) => {{
                    push!(calls, after!(it).pc);
                    go!()
                }};
                (CallLine $fed:tt) => {{
                    let target = computed_line!();
                    push!(calls, after!(it).pc);
                    go!(to target)
                }};
                (Return $fed:tt) => {{
                    let back = or_halt!(self.calls.top()).pc;
                    halt_if!(back == Code::MISSING);
                    self.calls.pop();
                    go!(to code.at(back))
                }};
                (For $fed:tt) => {{
                    push!(loops, it.target().pc);
                    loop_test = it.target();
                }};
                (Check $fed:tt) => {
                    halt_if!(points_away(cell!(it.a).get(), cell!(it.b).get(), cell!(it.step).get()));
                };
                // Most headers need nothing worked out, or one sum, and are done on the spot.
                (Next $fed:tt) => {
                    if matches!(loop_test.alone, Routine::Loop) {
                        repeat!(loop_test, loop_test.subject);
                    } else if matches!(loop_test.fused, Routine::MoveLoop | Routine::AddLoop) {
                        cell!(loop_test.subject) = sum!(loop_test, cell!(loop_test.a));
                        let test = after!(loop_test);
                        repeat!(test, test.subject);
                    } else {
                        std::hint::cold_path();
                        or_halt!(self.loops.top());
                        self.after_next = after!(it).pc;
                        go!(to loop_test)
                    }
                };
                (Loop $fed:tt) => {{
                    repeat!(it, it.subject);
                    go!(to code.at(self.after_next))
                }};
                (LoopElement $fed:tt) => {{
                    repeat!(it, element!(cell!(it.subject)));
                    go!(to code.at(self.after_next))
                }};
                (Exit $fed:tt) => { break 'run };
                ($operator:ident $fed:tt) => {{
                    let result = Operator::$operator.on_words(operand!(a, $fed), operand!(b, $fed));
                    result!(or_halt!(result));
                }};
                (a equals b $fed:tt) => { operand!(a, $fed).matches(operand!(b, $fed), it.if_equal) };
                (a precedes b $fed:tt) => { operand!(a, $fed).precedes(operand!(b, $fed), it.if_equal) };
            }

            #[rustfmt::skip]
            macro_rules! part {
                ($routine:ident) => { execute!($routine _) };
                ($routine:ident $fed:ident) => { execute!($routine $fed) };
            }
            macro_rules! dispatch {
                ($($single:ident)*; $($name:ident = $($part:ident $(($fed:ident))?)*;)*) => {
                    #[allow(unreachable_code, reason = "some instructions always jump")]
                    match if FUSED { it.fused } else { it.alone } {
                        $(Routine::$single => {
                            execute!($single _);
                            it = after!(it);
                            keep_apart();
                        })*
                        $(Routine::$name if FUSED => {
                            $(
                                part!($part $($fed)?);
                                it = after!(it);
                            )*
                            keep_apart();
                        })*
                        $(Routine::$name)|* => unreachable!("no instruction is fused alone"),
                    }
                };
            }
            routines!(dispatch);
        }
        let cause = *it;
        (self.pc, *fuel) = (Pc(cause.pc.0 + 1), mark - cause.statements);
        self.pause_at(&cause, &machine.variables)
    }

    /// Why an instruction halted the inner loop.
    fn pause_at(&mut self, it: &Instruction, cells: &Variables) -> Pause {
        use Routine::{
            Call, CallLine, Check, Divide, For, Get, JumpToLine, LoopElement, Next, Remainder,
            Return, Set,
        };
        if let Some(exit) = self.code.exit(it.pc) {
            return Pause::Exit(exit);
        }
        let line = LineNumber(cells.get(it.a));
        Pause::Exit(Exit::Raise(match it.alone {
            JumpToLine | CallLine if self.code.line(line).is_none() => {
                return Pause::UnknownLine(line, (it.alone == CallLine).then(|| it.address()));
            }
            Return => match self.calls.pop() {
                Some(frame) => return Pause::Exit(Exit::GoTo(frame.address)),
                None => Error::NotMatch,
            },
            Next => Error::NotMatch,
            Call | CallLine | For => Error::StackOverflow,
            Get | Set | LoopElement => Error::IndexOutOfRange,
            Divide | Remainder => Error::DivideByZero,
            Check => Error::IllegalArgument,
            other => unreachable!("{other:?} never halts"),
        }))
    }
}

/// Stops the optimiser from sharing the like endings of routines, at the price of a jump in each.
/// The site is better off small.
#[inline(always)]
fn keep_apart() {
    #[cfg(not(target_family = "wasm"))]
    std::hint::black_box(());
}

/// Pokes, and says whether the instruction at `pc` must now have the code refreshed.
#[cold]
#[inline(never)]
fn poke_changes_code(
    machine: &mut Machine,
    address: Address,
    byte: u8,
    code: &Code,
    pc: Pc,
) -> bool {
    machine.poke(address, byte);
    address >= Address::PROGRAM && code.is_stale(&machine.program) && code.exit(pc).is_some()
}

/// Steps the counter and gives true, or leaves it alone if the loop is over.
#[inline(always)]
fn step_loop(cells: &mut Variables, counter: Cell, test: &Instruction) -> bool {
    let (value, start, limit) = (cells[counter], cells[test.a], cells[test.b]);
    let next = value.plus(cells[test.step]);
    if value.equals(limit) {
        return false;
    }
    if start.exceeds(limit) {
        std::hint::cold_path();
        if limit.exceeds(next) {
            return false;
        }
    } else if next.exceeds(limit) {
        std::hint::cold_path();
        return false;
    }
    cells[counter] = next;
    true
}
