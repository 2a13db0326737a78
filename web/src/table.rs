//! For page/pages/table.
