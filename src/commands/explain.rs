//! The `explain` command.
