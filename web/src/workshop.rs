//! For page/pages/workshop.
