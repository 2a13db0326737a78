// A learner's whole folder as one zip. Unpacked, it is a folder that `sanmoku learn` opens.

import { unzipSync, zipSync } from "fflate";

import { files, PROGRESS_FILE } from "../core/files";
import { learner } from "../core/settings";
import { tr } from "../core/text";
import { download } from "../ui/download";

/** Browsers keep about 5 MB for a site, so nothing larger could be stored. */
const MOST_BYTES = 4 << 20;
const MOST_FILES = 2000;

export function exportWork(): void {
  const entries = files
    .paths()
    .map((path) => [path, files.read(path) ?? new Uint8Array()] as const);
  const name = ["sanmoku", learner.value.name].filter(Boolean).join("-");
  download(`${name}.zip`, zipSync(Object.fromEntries(entries)));
}

/** The files of an export, or of a zipped course folder, by their paths. Throws words for the user. */
export async function readArchive(zip: File): Promise<Map<string, Uint8Array>> {
  const tooLarge = new Error(
    tr(
      `${zip.name} is too large: the most is 4 MB and ${MOST_FILES} files.`,
      `${zip.name} は大きすぎます。読みこめるのは 4 MB、${MOST_FILES} ファイルまでです。`,
    ),
  );
  if (zip.size > MOST_BYTES) throw tooLarge;
  let [bytes, count] = [0, 0];
  let unpacked: Record<string, Uint8Array>;
  try {
    unpacked = unzipSync(new Uint8Array(await zip.arrayBuffer()), {
      // Each file is unpacked into a buffer of the size that it claims, so a false claim gains nothing.
      filter: ({ name, originalSize }) => {
        if ((bytes += originalSize) > MOST_BYTES || ++count > MOST_FILES) throw tooLarge;
        return !/[/\\]$|(^|[/\\])(\.|__MACOSX)/.test(name);
      },
    });
  } catch (error) {
    if (error === tooLarge) throw error;
    const words = tr(
      `${zip.name} is not a zip file, or is damaged.`,
      `${zip.name} は zip ファイルではないか、こわれています。`,
    );
    throw new Error(words, { cause: error });
  }
  const entries = Object.entries(unpacked).map(
    ([name, contents]) => [pathOf(name), contents] as const,
  );
  const top = topFolder(entries.map(([path]) => path));
  if (!entries.some(([path]) => /\.(bas|txt|json)$/i.test(path))) {
    throw new Error(
      tr(
        `There is no sanmoku work in ${zip.name}.`,
        `${zip.name} には、sanmoku のファイルがありません。`,
      ),
    );
  }
  return new Map(entries.map(([path, contents]) => [path.slice(top.length), contents]));
}

/** A name that a zip does not mark as UTF-8 comes as bytes: UTF-8 from macOS, Shift_JIS from Windows. */
function pathOf(name: string): string {
  const codes = Array.from(name, (it) => it.codePointAt(0) ?? 0);
  const decoded = (encoding: string) => {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(Uint8Array.from(codes));
    } catch {
      return undefined;
    }
  };
  const text = codes.every((it) => it < 256) ? (decoded("utf-8") ?? decoded("shift_jis")) : name;
  return (text ?? name).normalize().split(/[/\\]/).filter(Boolean).join("/");
}

/** The folder that everything is inside, as it is when a folder has been zipped whole. */
function topFolder(paths: string[]): string {
  const marker = paths.find((path) => path.endsWith(PROGRESS_FILE)) ?? paths[0] ?? "";
  const top = marker.replace(/[^/]*$/, "").replace(/(^|\/)(players|disk)\/$/, "$1");
  return paths.every((path) => path.startsWith(top)) ? top : "";
}
