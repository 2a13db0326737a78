//! Jobs as a host sees them: with their types hidden, and their data as text if it must travel.

#[cfg(feature = "internals")]
use std::any::type_name;
use std::sync::Arc;

use super::pool::Pool;
use super::{Context, Job};

/// A host with threads calls [`Self::run`]. One whose workers share no memory uses the rest.
///
/// The rest is left out of other builds, where it would compile a reader and a writer of JSON for
/// every kind of work, and never call them.
pub trait AnyJob: Send + Sync {
    /// Does it all, on this thread and as many more as it is allowed.
    fn run(&self);

    /// How many slices may be under way at once, and whether it has been stopped.
    #[cfg(feature = "internals")]
    fn context(&self) -> &Context;

    /// The name of its kind of work, and the work, for [`worker_for`].
    #[cfg(feature = "internals")]
    fn work(&self) -> (&'static str, String);

    #[cfg(feature = "internals")]
    fn next_slice(&self) -> Option<String>;

    #[cfg(feature = "internals")]
    fn merge(&self, output: &str);
}

pub(super) struct Started<J>(pub Arc<Pool<J>>, pub Context);

impl<J: Job> AnyJob for Started<J> {
    fn run(&self) {
        self.0.run(&self.1);
    }

    #[cfg(feature = "internals")]
    fn context(&self) -> &Context {
        &self.1
    }

    #[cfg(feature = "internals")]
    fn work(&self) -> (&'static str, String) {
        (type_name::<J::Work>(), to_text(&self.0.lock().job.work()))
    }

    #[cfg(feature = "internals")]
    fn next_slice(&self) -> Option<String> {
        self.0.lock().job.next_slice().as_ref().map(to_text)
    }

    #[cfg(feature = "internals")]
    fn merge(&self, output: &str) {
        self.0.lock().job.merge(from_text(output));
    }
}

/// Does a slice that came as text, and posts its outputs as text.
#[cfg(feature = "internals")]
pub type Worker = Box<dyn FnMut(&str, &Context, &(dyn Fn(String) + Sync))>;

/// A worker for what [`AnyJob::work`] gave, if that is a `W`.
#[cfg(feature = "internals")]
pub fn worker_for<W: super::Work>(kind: &str, work: &str) -> Option<Worker> {
    let work: W = (kind == type_name::<W>()).then(|| from_text(work))?;
    let mut cache = W::Cache::default();
    Some(Box::new(move |slice, context, post| {
        work.run(from_text(slice), &mut cache, context, &|output| post(to_text(&output)));
    }))
}

#[cfg(feature = "internals")]
fn to_text(data: &impl serde::Serialize) -> String {
    serde_json::to_string(data).expect("where work travels, every player is data")
}

#[cfg(feature = "internals")]
fn from_text<T: serde::de::DeserializeOwned>(text: &str) -> T {
    serde_json::from_str(text).expect("this same program wrote it")
}
