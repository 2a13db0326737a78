//! For page/pages/sharing.
