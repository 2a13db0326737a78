//! Doing a job as workers that share no memory would.

use std::sync::Mutex;

use super::{Context, Data, Job, Work};

fn sent<T: Data>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// Does `job` on three workers, with everything sent as text and the last slice finishing first.
pub fn run_remotely<J: Job>(mut job: J) -> J {
    let context = Context::new(crate::host::Host::usual()).with_threads(1);
    let mut workers: [(J::Work, _); 3] = [(); 3].map(|()| (sent(&job.work()), Default::default()));
    loop {
        let slices: Vec<_> = std::iter::from_fn(|| job.next_slice()).take(workers.len()).collect();
        if slices.is_empty() {
            return job;
        }
        for (slice, (work, cache)) in slices.iter().zip(&mut workers).rev() {
            let outputs = Mutex::new(Vec::new());
            work.run(sent(slice), cache, &context, &|it| outputs.lock().unwrap().push(sent(&it)));
            outputs.into_inner().unwrap().into_iter().for_each(|output| job.merge(output));
        }
    }
}
