//! The commands that set players against each other.
