//! The player's own slot, and how the game gets the machine back when the player ends.

use std::ops::Range;

use super::survey::{BUDGET_LEFT, PROGRAM, Survey};
use super::{Caveat, Obstacle, Sharing, template};
use crate::basic::keywords::{Command, Function};
use crate::listing;
use crate::listing::analysis::footprint::{Effort, Footprint, Start};
use crate::listing::analysis::usage::Usage;
use crate::machine::{Capacity, LineNumber, PROMPT_LINE_LENGTH, Program};
use crate::sorting::Arrange;

/// What takes the place of `END`.
pub const WAY_BACK: &str = "LRUN0,40";
/// The most bytes of its program area that a player can change and find again.
pub const MOST_KEPT: usize = 384;

pub struct Placement {
    pub slot: Vec<u8>,
    pub first_line: LineNumber,
    pub exit: Exit,
    pub is_minified: bool,
    pub caveats: Vec<Caveat>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Exit {
    /// Each `END` has become [`WAY_BACK`].
    Patched,
    /// The listing is as it was, and ends at the prompt. The game has left keys waiting that type
    /// the way back. `kept` is what the player changes of its program area, which loading undoes.
    Typed { kept: Option<Range<usize>> },
}

impl Placement {
    /// Those that surely keep the player's meaning come first.
    pub fn all(survey: &Survey) -> Vec<Result<Self, Obstacle>> {
        let program = with_whole_budget(survey);
        let mut all = vec![Self::patched(survey, &program)];
        if all[0].is_err() {
            all.push(Self::minified(survey, &program));
        }
        all.push(Self::typed(survey, &program));
        let loses_screen = |it: &Self| it.exit != Exit::Patched && survey.reads_screen();
        all.arrange_by_key(|it| {
            it.as_ref().map_or(0, |it| it.caveats.len() + 2 * usize::from(loses_screen(it)))
        });
        all
    }

    pub fn sharings(&self, survey: &Survey) -> Vec<Sharing> {
        match self.exit {
            Exit::Patched => survey.sharings(),
            Exit::Typed { .. } if !survey.reads_screen() => vec![Sharing::Unshared],
            Exit::Typed { kept: Some(_) } => vec![Sharing::Unshared],
            Exit::Typed { kept: None } => vec![Sharing::Windowed],
        }
    }

    fn new(program: &Program, exit: Exit, caveats: Vec<Caveat>) -> Result<Self, Obstacle> {
        let slot = template::trimmed(program);
        if slot.len() > Capacity::STANDARD.bytes() {
            return Err(Obstacle::NoRoom { size: slot.len() });
        }
        let first_line = program.lines().next().ok_or(Obstacle::UntidyLines)?.number;
        Ok(Self { slot, first_line, exit, is_minified: false, caveats })
    }

    /// The player as `changed` is, with what might come of that.
    fn rewritten(survey: &Survey, changed: &Program) -> Result<Self, Obstacle> {
        let may_write = survey.is_bounded() && survey.may_write(PROGRAM);
        let caveats = [
            (survey.calls(Function::Free) || reads_other_bytes(survey, changed), Caveat::TextMoved),
            (may_write || survey.trial.rewritten.is_some(), Caveat::ProgramForgotten),
        ];
        let caveats = caveats.into_iter().filter_map(|(holds, it)| holds.then_some(it));
        Self::new(changed, Exit::Patched, caveats.collect())
    }

    fn patched(survey: &Survey, program: &Program) -> Result<Self, Obstacle> {
        Self::rewritten(survey, &with_way_back(program, &survey.usage)?)
    }

    /// It also loses the lines that only training comes to.
    fn minified(survey: &Survey, program: &Program) -> Result<Self, Obstacle> {
        let mut used = program.clone();
        for line in program.lines().filter(|it| !survey.usage.lines.contains(&it.number)) {
            _ = used.store(line.number, b"");
        }
        let smaller = || {
            let text = listing::to_slot_text(&used.bytes()[..used.used()]);
            let (listing, _) = listing::parse(text.as_bytes()).ok()?.minified_unproved();
            let mut bytes = listing.program_bytes(Capacity::LARGEST).ok()?;
            bytes.splice(program.used().., program.bytes()[program.used()..].iter().copied());
            let mut smaller = Program::new(Capacity::LARGEST);
            smaller.replace(&bytes).ok()?;
            Some((Usage::of(&smaller)?, smaller))
        };
        let (usage, smaller) = smaller().ok_or(Obstacle::UntidyLines)?;
        let placement = Self::rewritten(survey, &with_way_back(&smaller, &usage)?)?;
        Ok(Self { is_minified: true, ..placement })
    }

    fn typed(survey: &Survey, program: &Program) -> Result<Self, Obstacle> {
        let proved = survey.footprint.as_ref().map(|it| it.writes.span_in(PROGRAM));
        let mut caveats = Vec::new();
        let kept = match proved {
            Some(span) if span.as_ref().is_none_or(|it| it.len() <= MOST_KEPT) => span,
            _ => {
                caveats.extend(proved.map(|_| Caveat::ProgramForgotten));
                survey.trial.rewritten.clone()
            }
        };
        match kept {
            Some(span) if span.len() > MOST_KEPT => {
                Err(Obstacle::RewritesTooMuch { size: span.len() })
            }
            kept => Self::new(program, Exit::Typed { kept }, caveats),
        }
    }
}

/// Whether the bytes that it can read in its program area are others once it is `changed`. A table
/// that is found through a string moves with its address, and one at a fixed address does not.
fn reads_other_bytes(survey: &Survey, changed: &Program) -> bool {
    // An unbounded player has a caveat of its own, which says the same.
    let Some(before) = survey.footprint.as_ref().filter(|_| survey.is_bounded()) else {
        return false;
    };
    let read = |footprint: &Footprint, program: &Program| {
        let all = PROGRAM.zip(program.bytes());
        Vec::from_iter(all.filter(|&(at, _)| footprint.reads.contains(at)).map(|(_, &byte)| byte))
    };
    let wanted = read(before, &survey.machine.program);
    let mut machine = survey.machine.clone();
    machine.program = changed.clone();
    !wanted.is_empty()
        && Footprint::of(&machine, Start::Player, Effort::Quick)
            .is_none_or(|it| read(&it, changed) != wanted)
}

/// The program in an area with room to spare, and with 100 for each `VER(100)`, which is 0 on a real
/// board. No other byte moves.
fn with_whole_budget(survey: &Survey) -> Program {
    let original = &survey.machine.program;
    let mut bytes = original.bytes().to_vec();
    let calls = survey.usage.functions.iter();
    for call in
        calls.filter(|it| it.what == Function::Version && it.arguments == [Some(BUDGET_LEFT)])
    {
        let Some(line) = original.line(call.line) else { continue };
        let text = &mut bytes[usize::from(line.address.0) - PROGRAM.start..][call.span.clone()];
        let number = format!("({BUDGET_LEFT:width$})", width = text.len() - 2);
        text.copy_from_slice(number.as_bytes());
    }
    let mut program = Program::new(Capacity::LARGEST);
    program.replace(&bytes).expect("no program area is larger");
    program
}

fn with_way_back(program: &Program, usage: &Usage) -> Result<Program, Obstacle> {
    let mut patched = program.clone();
    let mut store = |number: LineNumber, change: &dyn Fn(&mut Vec<u8>)| {
        let mut text = patched.line(number).map_or(Vec::new(), |line| line.text.to_vec());
        change(&mut text);
        let can_be_typed = number.to_string().len() + 1 + text.len() <= PROMPT_LINE_LENGTH;
        let stored = can_be_typed && patched.store(number, &text).is_ok();
        stored.then_some(()).ok_or(Obstacle::NoRoomInLine { line: number.0 })
    };
    let ends = usage.commands.iter().filter(|it| matches!(it.what, Command::End | Command::New));
    for end in ends.rev() {
        store(end.line, &|text| {
            // Without a colon, a hexadecimal number before it would lose its last digit to the `L`.
            let is_apart = matches!(text[..end.span.start].trim_ascii_end(), [] | [.., b':']);
            let way_back = format!("{}{WAY_BACK}", if is_apart { "" } else { ":" });
            text.splice(end.span.clone(), way_back.bytes());
        })?;
    }
    if let Some(last) = program.lines().last().filter(|_| usage.runs_off_end) {
        let number =
            last.number.0.checked_add(1).ok_or(Obstacle::NoRoomInLine { line: i16::MAX })?;
        store(LineNumber(number), &|text| text.extend(WAY_BACK.bytes()))?;
    }
    match template::trimmed(&patched).len() {
        size if size > Capacity::STANDARD.bytes() => Err(Obstacle::NoRoom { size }),
        _ => Ok(patched),
    }
}
