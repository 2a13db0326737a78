//! Text files to program bytes and back.
