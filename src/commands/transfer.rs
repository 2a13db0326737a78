//! `send` and `receive`.
