//! Everything that can choose a move.
