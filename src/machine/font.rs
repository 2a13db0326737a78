//! The font ROM.
