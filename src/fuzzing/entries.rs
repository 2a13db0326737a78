//! What a class hands in.

use std::collections::HashSet;

use crate::commands::inputs::entries::Entries;
use crate::host::{Host, LARGEST_FILE};

/// Any bytes as a zip: it is refused, or gives entries with sound names that all differ.
pub fn class_zip(input: &[u8]) {
    let Ok(class) = Entries::in_zip(input, Host::usual()) else { return };
    let mut names = HashSet::new();
    for entry in &class.entries {
        assert!(names.insert(&entry.name), "{} is there twice", entry.name);
        assert!(!entry.name.is_empty() && !entry.name.contains(char::is_control));
        assert!(entry.bytes.len() <= LARGEST_FILE && entry.file.is_none());
    }
    assert!(class.identical.iter().flatten().all(|name| names.contains(name)));
    class.remarks();
}
