//! What a class hands in.

use std::collections::HashSet;
use std::io::Write;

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

/// A sound zip of any files, since a fuzzer cannot mend checksums. Each file's first line is its name.
pub fn class(input: &[u8]) {
    class_zip(&zip_of(input));
}

pub(super) fn zip_of(files: &[u8]) -> Vec<u8> {
    let mut zip = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut zip);
    for file in super::parts(files) {
        let end = file.iter().position(|&byte| byte == b'\n').unwrap_or(file.len());
        let name = String::from_utf8_lossy(&file[..end]);
        let Ok((mut entry, config)) = archive.new_file(&*name).start() else { continue };
        let mut writer = config.wrap(&mut entry);
        writer.write_all(file.get(end + 1..).unwrap_or_default()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    zip
}
