//! The `play` command.
