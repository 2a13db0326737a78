//! The hardware: memory, screen, keyboard and devices.

pub mod charset;
pub mod font;
pub mod thumb;
