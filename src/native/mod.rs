//! The operating system: files, threads, the clock, outside engines, and the places where an app can
//! be seen and heard.

mod audio;
mod capture;
mod display_error;
pub mod draft;
mod engine;
mod failure;
mod folder_error;
pub mod headless;
mod live;
pub mod output;
mod picture;
mod speaker;
mod system;
mod terminal;
mod window;

pub use failure::{Failure, Result};
pub use live::{Display, Live};
pub use system::System;
pub use terminal::wants_color;
