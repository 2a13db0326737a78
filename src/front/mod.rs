//! Where the screen goes and the keys come from.
