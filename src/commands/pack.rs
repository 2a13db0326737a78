//! The `pack` command.
