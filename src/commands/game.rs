//! `game`.
