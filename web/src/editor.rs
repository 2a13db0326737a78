//! For page/pages/editor.
