//! For page/pages/class.
