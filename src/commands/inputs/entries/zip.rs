//! A zip as a folder. It is read in memory, and no name in it ever reaches the file system.

use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use super::Omission;
use super::tree::{self, DEEPEST, Folder, Guess, MOST_BYTES, Node, Reader};
use crate::host::LARGEST_FILE;
use crate::sorting::Arrange;

/// In bytes. Windows allows a quarter of this, and every folder on the way holds a copy.
const LONGEST_PATH: usize = 1024;

type Archive<'a> = ZipSliceArchive<&'a [u8]>;

struct Member<'a> {
    /// Its folders, and then its own name.
    names: Vec<String>,
    record: ZipFileHeaderRecord<'a>,
}

impl Reader {
    pub fn zip(&mut self, path: &str, bytes: &[u8], depth: usize) -> Result<Folder, Omission> {
        if depth > DEEPEST {
            return Err(Omission::TooDeep);
        }
        let archive = ZipArchive::from_slice(bytes).map_err(|_| Omission::Damaged)?;
        let mut members = Vec::new();
        for record in archive.entries() {
            let record = record.map_err(|_| Omission::Damaged)?;
            let names = names_of(&record)?;
            if members.len() == self.files_left {
                return Err(Omission::TooManyFiles);
            } else if !names.is_empty() {
                members.push(Member { names, record });
            }
        }
        // All is paid for before anything is unpacked, so a zip is refused whole, and at once.
        let wanted =
            members.iter().filter(|member| !member.names.iter().any(|it| tree::is_hidden(it)));
        let sizes = wanted.filter(|it| it.guess().is_ok()).map(|it| it.size());
        self.spend(sizes.sum())?;
        self.files_left -= members.len();
        members.arrange_by(|a, b| a.names.cmp(&b.names));
        Ok(Folder { is_zip: true, ..self.zipped_folder(&archive, &members, 0, path, depth) })
    }

    /// The folder of `members`, which share their first `level` names.
    fn zipped_folder(
        &mut self,
        archive: &Archive,
        members: &[Member],
        level: usize,
        path: &str,
        depth: usize,
    ) -> Folder {
        let mut folder = Folder { path: path.into(), ..Folder::default() };
        let is_file = |member: &Member| member.names.len() == level + 1 && !member.is_folder();
        let inside = &members[members.partition_point(|member| member.names.len() <= level)..];
        let are_together =
            |a: &Member, b: &Member| a.names[level] == b.names[level] && !is_file(a) && !is_file(b);
        for group in inside.chunk_by(are_together) {
            let (first, depth) = (&group[0], depth + 1);
            let path = format!("{path}/{}", first.names[level]);
            let node = match () {
                _ if tree::is_hidden(&first.names[level]) => Err(Omission::Hidden),
                _ if is_file(first) => first.guess().and_then(|guess| {
                    self.node(guess, &path, first.unpacked(archive)?, None, depth)
                }),
                _ if depth > DEEPEST => Err(Omission::TooDeep),
                _ => Ok(Node::Folder(self.zipped_folder(archive, group, level + 1, &path, depth))),
            };
            let node = self.kept(node, path, &mut folder);
            folder.children.extend(node);
        }
        folder
    }
}

impl Member<'_> {
    fn is_folder(&self) -> bool {
        // In Shift_JIS the last byte of a name such as 表 is that of a backslash.
        path_of(&self.record).ends_with(['/', '\\'])
    }

    fn size(&self) -> u64 {
        self.record.uncompressed_size_hint()
    }

    fn guess(&self) -> Result<Guess, Omission> {
        match tree::guess(self.names.last().expect("it has a name"))? {
            _ if self.is_folder() || self.record.mode().is_symlink() => Err(Omission::NotFile),
            _ if self.record.flags().is_encrypted() => Err(Omission::Password),
            Guess::Zip if self.size() > MOST_BYTES as u64 => Err(Omission::ZipTooLarge),
            Guess::Listing | Guess::Unknown if self.size() > LARGEST_FILE as u64 => {
                Err(Omission::TooLarge)
            }
            guess => Ok(guess),
        }
    }

    fn unpacked(&self, archive: &Archive) -> Result<Vec<u8>, Omission> {
        let entry = archive.get_entry(self.record.wayfinder()).map_err(|_| Omission::Damaged)?;
        // No packer makes a file twice as long. Without this, members that share one long run of
        // empty blocks could take any time.
        let packed = &entry.data()[..entry.data().len().min(2 * self.size() as usize + 1024)];
        let reader: Box<dyn Read> = match self.record.compression_method() {
            CompressionMethod::STORE => Box::new(packed),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
            _ => return Err(Omission::Compression),
        };
        let mut bytes = Vec::new();
        let read = reader.take(self.size() + 1).read_to_end(&mut bytes);
        let is_whole = read.is_ok_and(|length| length as u64 == self.size())
            && rawzip::crc32(&bytes) == self.record.crc32();
        if is_whole { Ok(bytes) } else { Err(Omission::Damaged) }
    }
}

fn path_of(record: &ZipFileHeaderRecord) -> String {
    let raw = record.file_path();
    // Info-ZIP's field holds a version, the checksum of the plain name, and the name in UTF-8.
    let in_unicode = record.extra_fields().find_map(|(id, field)| {
        let rest =
            field.strip_prefix(&[1]).filter(|_| id == ExtraFieldId::INFO_ZIP_UNICODE_PATH)?;
        rest.strip_prefix(&rawzip::crc32(raw.as_ref()).to_le_bytes())
    });
    let names = in_unicode.unwrap_or(raw.as_ref()).split(|&byte| byte == b'/');
    Vec::from_iter(names.map(tree::decoded_name)).join("/")
}

fn names_of(record: &ZipFileHeaderRecord) -> Result<Vec<String>, Omission> {
    let path = path_of(record);
    if path.len() > LONGEST_PATH {
        return Err(Omission::TooDeep);
    }
    let names = path.split(['/', '\\']).filter(|name| !["", ".", ".."].contains(name));
    // What lies deeper is left out anyway.
    Ok(names.take(DEEPEST + 2).map(String::from).collect())
}
