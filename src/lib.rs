//! A small IchigoJam-compatible BASIC computer for learning game AI.
//!
#![doc = include_str!("../docs/library.md")]
#![cfg_attr(not(feature = "internals"), warn(missing_docs))]
// Without the command line, most of the core has no caller inside this crate.
#![cfg_attr(not(feature = "native"), allow(dead_code, unused_imports))]
#![cfg_attr(test, allow(clippy::disallowed_methods, clippy::disallowed_types))]
// clippy.toml lists what the core must ask its host for.
#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

mod analysis;
mod api;
mod apps;
mod arena;
mod basic;
mod bundled;
#[cfg(feature = "native")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod cli;
mod commands;
#[cfg(any(fuzzing, test))]
#[doc(hidden)]
pub mod fuzzing;
mod games;
mod host;
// The page uses `msg!` too, which must be able to name this module from outside.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod i18n;
#[cfg(not(feature = "internals"))]
mod i18n;
mod jobs;
mod lessons;
mod listing;
mod machine;
#[cfg(feature = "native")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod native;
mod players;
mod report;
mod solver;
mod sorting;
mod standalone;
mod storage;
#[cfg(test)]
mod testing;
mod text;
mod training;
mod transfer;

pub use api::*;
pub use machine::Button;

// Only for this package's own binary: no part of the interface.
#[cfg(feature = "native")]
#[doc(hidden)]
pub use cli::run_command_line;

/// Only for this project's own web page: no part of the interface.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident)*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    expose!(analysis apps arena basic bundled commands games host i18n jobs lessons listing machine);
    expose!(players report solver sorting standalone storage text training transfer);
}
