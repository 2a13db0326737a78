//! The `solve` command.
