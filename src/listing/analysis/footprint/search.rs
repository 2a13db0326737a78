//! Following every run of a program at once, until nothing new can happen.

mod statements;

use std::collections::{BTreeSet, HashMap};

use super::graph::{Graph, LETTERS, Letters};
use super::memory::Memory;
use super::values::{Evaluator, Variables};
use super::{Footprint, Start};
use crate::listing::analysis::bounds::{Interval, handed_over};
use crate::listing::trained::host_label;
use crate::machine::{Cell, Machine};

/// The steps after which each kind of search gives up.
const WORK_WITH_INTERVALS: usize = 400_000;
const WORK_WHEN_EXACT: usize = 5_000_000;
/// How often a variable may grow at one place before it goes by thresholds, and then to the ends.
const GROWTHS_AS_THEY_COME: u8 = 12;
const GROWTHS_BY_THRESHOLDS: u8 = 40;
/// The rounds in which memory may grow bit by bit.
const PATIENT_ROUNDS: usize = 6;
const DEEPEST_LOOPS: usize = 6;
/// The frame of what no `GSB` called.
const TOP: usize = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    /// The states that meet at a place are merged.
    Intervals,
    /// States that differ in these variables are kept apart, and the other variables are
    /// forgotten. It gives up on any contact with the text.
    Exact(Letters),
}

/// A `FOR` that is open.
#[derive(Clone, Copy, Default)]
struct Loop {
    header: u16,
    /// Whether its counter, start, limit or step may have been changed by anything but `NEXT`.
    is_disturbed: bool,
}

#[derive(Clone, Copy)]
struct State {
    step: usize,
    /// An index into [`Search::frames`].
    frame: usize,
    loops: [Loop; DEEPEST_LOOPS],
    open_loops: usize,
    /// Whether the cursor is surely on row -1.
    is_hidden: bool,
    variables: Variables,
}

/// What tells states apart.
type Key = Vec<u32>;

/// All the calls from one place with one key. They share what the subroutine does, so a recursion
/// needs no stack.
#[derive(Default)]
struct Frame {
    back: usize,
    callers: Vec<usize>,
    returns: Vec<State>,
}

struct Merged {
    variables: Variables,
    growths: [u8; LETTERS],
}

pub struct Search<'a> {
    graph: &'a Graph<'a>,
    start: Start,
    precision: Precision,
    loaded: Variables,
    live: Vec<Letters>,
    thresholds: BTreeSet<i32>,
    memory: Memory,
    waiting: Vec<State>,
    /// An exact state is all in its key.
    seen: HashMap<Key, Option<Box<Merged>>>,
    frames: Vec<Frame>,
    frame_of: HashMap<Key, usize>,
    reached: Vec<bool>,
    has_failed: bool,
}

impl<'a> Search<'a> {
    pub fn new(graph: &'a Graph, machine: &Machine, start: Start, precision: Precision) -> Self {
        let loaded = |it| machine.variables.get(Cell::letter(b'A' + it as u8)).into();
        Self {
            graph,
            start,
            precision,
            loaded: std::array::from_fn(|it| Interval::exactly(loaded(it))),
            live: match precision {
                Precision::Intervals => Vec::new(),
                Precision::Exact(_) => graph.live_variables(),
            },
            thresholds: graph.thresholds(),
            memory: Memory::of(machine, start),
            waiting: Vec::new(),
            seen: HashMap::new(),
            frames: Vec::new(),
            frame_of: HashMap::new(),
            reached: vec![false; graph.end() + 1],
            has_failed: false,
        }
    }

    /// Memory is shared by all states, so the search is repeated until a round adds nothing to it.
    pub fn finish(mut self) -> Option<Footprint> {
        for round in 0.. {
            self.memory.start_round();
            self.memory.widens = round >= PATIENT_ROUNDS;
            self.run_round()?;
            if !self.memory.is_stale {
                break;
            }
        }
        let lines = self.graph.lines.iter().zip(self.reached).filter(|&(_, it)| it);
        let reached = lines.map(|(line, _)| line.number).collect();
        Some(Footprint { reached, ..self.memory.footprint })
    }

    fn run_round(&mut self) -> Option<()> {
        self.seen.clear();
        self.frame_of.clear();
        self.frames = vec![Frame::default()];
        let first = State {
            step: 0,
            frame: TOP,
            loops: Default::default(),
            open_loops: 0,
            is_hidden: false,
            variables: self.loaded,
        };
        self.jump(first);
        self.end_run(first);
        let is_exact = self.precision != Precision::Intervals;
        let most = if is_exact { WORK_WHEN_EXACT } else { WORK_WITH_INTERVALS };
        let touches_text =
            |it: &Self| is_exact && it.memory.footprint.touches(it.graph.text.clone());
        let mut next_look = 0;
        while let Some(state) = self.waiting.pop() {
            self.memory.work += 1;
            self.reached[self.graph.steps[state.step].line] = true;
            self.take_step(state);
            if self.memory.work >= next_look {
                next_look = self.memory.work + 10_000;
                self.has_failed |= self.memory.work > most || touches_text(self);
            }
            if self.has_failed {
                return None;
            }
        }
        (!touches_text(self)).then_some(())
    }

    /// A player is then run again, with a new turn.
    fn end_run(&mut self, mut state: State) {
        if self.start != Start::Program {
            state.variables[usize::from(b'M' - b'A')] = handed_over::ANSWER;
            state.variables[usize::from(b'N' - b'A')] = handed_over::COUNT;
            state = State { step: 0, frame: TOP, open_loops: 0, is_hidden: false, ..state };
            self.jump(state);
        }
        if self.start == Start::Learner {
            state.variables[usize::from(b'M' - b'A')] = Interval::ANY;
            state.variables[usize::from(b'N' - b'A')] =
                handed_over::COUNT.with(Interval::exactly(0));
            let entries =
                self.graph.lines.iter().enumerate().filter(|(_, it)| host_label(it.text).is_some());
            for (step, _) in entries {
                self.jump(State { step, ..state });
            }
        }
    }

    fn evaluator(&mut self, step: usize) -> Evaluator<'_> {
        let text = self.graph.lines[self.graph.steps[step].line].address;
        Evaluator { memory: &mut self.memory, text, is_unbounded: &mut self.has_failed }
    }

    /// Goes on to a later step. Paths can meet only at the start of a line.
    fn advance(&mut self, state: State, step: usize) {
        match step <= self.graph.end() {
            true => self.meet(State { step, ..state }, false),
            false => self.waiting.push(State { step, ..state }),
        }
    }

    /// Goes to a step that may be part of a cycle.
    fn jump(&mut self, state: State) {
        self.meet(state, true);
    }

    /// The key of `state`, which forgets what is not in it if the search is exact.
    fn key(&self, state: &mut State) -> Key {
        let mut key = Vec::with_capacity(16);
        key.push((state.step << 4 | state.open_loops << 1) as u32 | u32::from(state.is_hidden));
        key.push(state.frame as u32);
        let loops = &state.loops[..state.open_loops];
        key.extend(loops.iter().map(|it| u32::from(it.header) << 1 | u32::from(it.is_disturbed)));
        if let Precision::Exact(letters) = self.precision {
            let kept = letters & self.live[state.step];
            for (letter, values) in state.variables.iter_mut().enumerate() {
                match kept >> letter & 1 {
                    1 => key.push((values.least as u32) << 16 | values.most as u32 & 0xFFFF),
                    _ => *values = Interval::ANY,
                }
            }
        }
        key
    }

    /// Follows `state` unless an earlier one covers it.
    fn meet(&mut self, mut state: State, may_widen: bool) {
        let key = self.key(&mut state);
        let merged = match self.seen.get_mut(&key) {
            Some(Some(merged)) => merged,
            Some(None) => return,
            None => {
                let merged = || Box::new(Merged { variables: state.variables, growths: [0; _] });
                self.seen.insert(key, (self.precision == Precision::Intervals).then(merged));
                return self.waiting.push(state);
            }
        };
        let before = merged.variables;
        let pairs = merged.variables.iter_mut().zip(&mut merged.growths).zip(state.variables);
        for ((old, growths), new) in pairs.filter(|((old, _), new)| !old.holds(*new)) {
            let mut grown = old.with(new);
            *growths = growths.saturating_add(may_widen.into());
            if may_widen && *growths > GROWTHS_AS_THEY_COME {
                let is_patient = |_: &&i32| *growths <= GROWTHS_BY_THRESHOLDS;
                if grown.least < old.least {
                    let below = self.thresholds.range(..=grown.least).next_back();
                    grown.least = *below.filter(is_patient).unwrap_or(&Interval::ANY.least);
                }
                if grown.most > old.most {
                    let above = self.thresholds.range(grown.most..).next();
                    grown.most = *above.filter(is_patient).unwrap_or(&Interval::ANY.most);
                }
            }
            *old = grown;
        }
        if merged.variables != before {
            self.waiting.push(State { variables: merged.variables, ..state });
        }
    }

    fn call(&mut self, caller: State, line: usize) {
        let back = self.graph.steps[caller.step].next;
        let mut callee = State { step: line, frame: back, ..caller };
        let key = self.key(&mut callee);
        callee.frame = *self.frame_of.entry(key).or_insert_with(|| {
            self.frames.push(Frame { back, ..Frame::default() });
            self.frames.len() - 1
        });
        let frame = &mut self.frames[callee.frame];
        self.memory.work += frame.callers.len() / 16;
        if !frame.callers.contains(&caller.frame) {
            frame.callers.push(caller.frame);
            for state in frame.returns.clone() {
                self.memory.work += 1;
                self.jump(State { frame: caller.frame, ..state });
            }
        }
        self.jump(callee);
    }

    fn come_back(&mut self, state: State) {
        let frame = &mut self.frames[state.frame];
        let state = State { step: frame.back, ..state };
        frame.returns.push(state);
        for frame in frame.callers.clone() {
            self.memory.work += 1;
            self.jump(State { frame, ..state });
        }
    }
}
