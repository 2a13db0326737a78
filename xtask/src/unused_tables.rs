//! Blanking the Chinese and Korean tables of encoding_rs, a tenth of the download.
//!
//! The core only ever names Japanese and Western encodings. But encoding_rs picks a decoder at run
//! time, so the linker must keep them all, and it has no feature that leaves any out.

use anyhow::{Context, Result, ensure};

const PREFIXES: [&str; 6] = ["BIG5_", "GBK_", "GB2312_", "GB18030_", "CP949_", "KSX1001_"];

/// Zeros those tables in `wasm`, finding them in the linker's `map`.
pub fn blank(wasm: &mut [u8], map: &str) -> Result<()> {
    let is_unused = |row: &&str| {
        row.contains("encoding_rs") && PREFIXES.iter().any(|prefix| row.contains(prefix))
    };
    let mut blanked = 0;
    for row in map.lines().filter(is_unused) {
        // A row starts with an address, an offset in the file and a size. Code has no address.
        let mut numbers = row.split_whitespace().map_while(|it| usize::from_str_radix(it, 16).ok());
        if let (Some(_), Some(offset), Some(size)) =
            (numbers.next(), numbers.next(), numbers.next())
        {
            let table = wasm.get_mut(offset..offset + size);
            table.context("the linker's map does not fit the wasm")?.fill(0);
            blanked += size;
        }
    }
    ensure!(blanked > 0, "the linker's map names none of the tables of encoding_rs");
    Ok(())
}
