//! The listings of `programs/`, embedded in the binary.

use include_dir::{Dir, include_dir};

static PROGRAMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/programs");

/// The file at `path` below `programs/`, such as `players/reversi/corner.bas`.
pub fn file(path: &str) -> Option<&'static [u8]> {
    PROGRAMS.get_file(path).map(|file| file.contents())
}

/// The program that a user means by `3moku`, `3MOKU.bas` or `programs/3moku.bas`.
pub fn program(name: &str) -> Option<&'static [u8]> {
    let name = name.to_ascii_lowercase().replace('\\', "/");
    let name = name.strip_prefix("./").unwrap_or(&name);
    let name = name.strip_prefix("programs/").unwrap_or(name);
    file(&format!("{}.bas", name.strip_suffix(".bas").unwrap_or(name)))
}

/// The name and text of each listing directly in `folder` (`""` for the top), by name.
pub fn listings(folder: &str) -> Vec<(&'static str, &'static [u8])> {
    let folder = if folder.is_empty() { Some(&PROGRAMS) } else { PROGRAMS.get_dir(folder) };
    let mut found: Vec<_> = folder
        .into_iter()
        .flat_map(Dir::files)
        .filter(|file| file.path().extension().is_some_and(|ending| ending == "bas"))
        .filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents())))
        .collect();
    found.sort();
    found
}
