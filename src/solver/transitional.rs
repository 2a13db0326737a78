//! TRANSITIONAL: the solve and the review as the table calls them, until it runs them as jobs.

use std::sync::Mutex;

use super::{Judgement, ReviewJob, Settings, Solution, SolveJob};
use crate::games::{Position, Record, Scoring};
use crate::jobs::{Context, Job, Work};

fn run<J: Job<Work: Work<Slice = ()>>>(job: &Mutex<J>, context: &Context) {
    let work = job.lock().unwrap().work();
    work.run((), &mut Default::default(), context, &|output| job.lock().unwrap().merge(output));
}

#[derive(Clone, Copy)]
pub struct Options {
    pub scoring: Scoring,
    pub threads: usize,
    pub memory: usize,
    pub every_move: bool,
    pub portable: bool,
}

pub struct Solve(Mutex<SolveJob>, usize);

impl Solve {
    pub fn new(position: Position, options: Options) -> Self {
        let Options { scoring, threads, memory, every_move, portable } = options;
        let settings = Settings { scoring, memory, every_move, portable };
        Self(Mutex::new(SolveJob::new(position, settings)), threads)
    }

    pub fn run(&self, context: &Context) -> bool {
        run(&self.0, &context.clone().with_threads(self.1));
        self.0.lock().unwrap().is_complete()
    }

    pub fn nodes(&self) -> u64 {
        self.solution().nodes
    }

    pub fn solution(&self) -> Solution {
        self.0.lock().unwrap().solution().clone()
    }
}

pub struct Review(Mutex<ReviewJob>);

impl Review {
    pub fn new(record: Record, scoring: Scoring) -> Self {
        Self(Mutex::new(ReviewJob::new(record, scoring)))
    }

    pub fn run(&self, context: &Context) {
        run(&self.0, context);
    }

    pub fn judgements(&self) -> Vec<Option<Judgement>> {
        self.0.lock().unwrap().judgements().to_vec()
    }
}
