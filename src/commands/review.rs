//! The `review` command.
