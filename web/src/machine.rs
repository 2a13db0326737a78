//! For page/pages/machine.
