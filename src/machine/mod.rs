//! The hardware: memory, screen, keyboard and devices.
