//! The `programs` command.
