//! The `learn` command.
