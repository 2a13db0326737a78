// Reading what a teacher drops or chooses. Which of it is an entry is for the core to say.

import { tr } from "../../core/text";

/** A file, and its path from the thing that was dropped. */
export type Handed = [path: string, file: File];

const MOST_FILES = 3000;
const MOST_MEGABYTES = 24;
/** The core refuses a listing of more than a megabyte, and needs one more byte to see that. */
const LARGEST_LISTING = (1 << 20) + 1;
/** The core leaves these out by their names alone, so their contents are not worth reading. */
const BULKY = /\.(jpe?g|png|gif|heic|mov|mp4|pdf|docx|pptx|xlsx)$/i;

/** Its message is for the teacher. */
export class Refusal extends Error {}

function tooMuch(): Refusal {
  return new Refusal(
    tr(
      `That is more than this page reads: ${MOST_FILES} files and ${MOST_MEGABYTES} MB in all. Choose only the folder with the entries.`,
      `このページで読めるのは、全部でファイル ${MOST_FILES} 個、${MOST_MEGABYTES} MB までです。出場するプログラムのフォルダーだけを選んでください。`,
    ),
  );
}

export function chosenFiles(list: FileList): Handed[] {
  return [...list].map((file) => [file.webkitRelativePath || file.name, file]);
}

/** Call it during the drop itself, after which the browser withholds the items. */
export async function droppedFiles(transfer: DataTransfer): Promise<Handed[]> {
  const waiting = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (waiting.length === 0) return chosenFiles(transfer.files);
  const found: Handed[] = [];
  // The list grows as folders are opened.
  for (const entry of waiting) {
    if (entry.isFile) {
      const file = await new Promise<File>((...to) => (entry as FileSystemFileEntry).file(...to));
      found.push([entry.fullPath.slice(1), file]);
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((...to) => reader.readEntries(...to));
      if (batch.length === 0) break;
      if (waiting.push(...batch) > MOST_FILES) throw tooMuch();
    }
  }
  return found;
}

export interface Amount {
  files: number;
  bytes: number;
}

/** Reads them all, or none if that would take the class past the limits from `before`. */
export async function read(handed: Handed[], before: Amount) {
  const parts = handed.map(([path, file]) => {
    const most = /\.zip$/i.test(path) ? file.size : BULKY.test(path) ? 0 : LARGEST_LISTING;
    return { path, part: file.slice(0, most) };
  });
  const amount: Amount = {
    files: before.files + parts.length,
    bytes: parts.reduce((sum, it) => sum + it.part.size, before.bytes),
  };
  if (amount.files > MOST_FILES || amount.bytes > MOST_MEGABYTES << 20) throw tooMuch();
  const contents = new Map<string, Uint8Array>();
  for (const { path, part } of parts) {
    try {
      contents.set(path, new Uint8Array(await part.arrayBuffer()));
    } catch {
      throw new Refusal(tr(`${path} cannot be read.`, `${path} を読みこめません。`));
    }
  }
  return { contents, amount };
}
