// The learner's folder, as the core and the pages see it.
//
// Each file is one entry of localStorage. That is written before `write` returns, so a closed tab
// loses nothing, and every tab reads the same entries. A path that starts with `/` is scratch: it
// lasts until the page closes, and holds such things as a class's entries.

import { signal } from "@preact/signals";

import { learner } from "./settings";

/** The number is the format of the entries: one character for each byte of the file. */
const PREFIX = "sanmoku/files/1/";

/** Scratch for what came in a link, which also outlasts a reload. */
export const LINKED_FOLDER = "/link/";
/** Where the course keeps a learner's progress. */
export const PROGRESS_FILE = "sanmoku-progress.json";

/** Scratch files, and files that the browser would not store. */
const memory = new Map<string, string>();

/** Changes whenever any file does, here or in another tab. Read it to be drawn again then. */
export const filesVersion = signal(0);
/** Whether some of the learner's work is only in this page's memory. */
export const hasUnstoredWork = signal(false);

function keyOf(path: string, owner = learner.value.id): string {
  return path.startsWith("/") ? path : `${PREFIX}${owner}/${path}`;
}

function storageFor(key: string): Storage | undefined {
  if (key.startsWith(LINKED_FOLDER)) return sessionStorage;
  return key.startsWith(PREFIX) ? localStorage : undefined;
}

function stored(key: string): string | undefined {
  try {
    return memory.get(key) ?? storageFor(key)?.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

function keys(): string[] {
  try {
    return [...new Set([...memory.keys(), ...Object.keys(localStorage)])];
  } catch {
    return [...memory.keys()];
  }
}

function changed(): void {
  // The core may be in the middle of a call, and whatever reads the signal may call it.
  queueMicrotask(() => {
    hasUnstoredWork.value = [...memory.keys()].some((key) => key.startsWith(PREFIX));
    filesVersion.value++;
  });
}

function forget(key: string): void {
  memory.delete(key);
  try {
    storageFor(key)?.removeItem(key);
  } catch {
    // Storage is refused, so the file was only ever in memory.
  }
}

export const files = {
  read(path: string): Uint8Array | undefined {
    const entry = stored(keyOf(path));
    return entry === undefined ? undefined : Uint8Array.from(entry, (it) => it.charCodeAt(0));
  },

  write(path: string, contents: Uint8Array, owner?: string): void {
    const key = keyOf(path, owner);
    const entry = Array.from(contents, (byte) => String.fromCharCode(byte)).join("");
    if (entry === stored(key) && !memory.has(key)) return;
    memory.set(key, entry);
    try {
      const storage = storageFor(key);
      storage?.setItem(key, entry);
      if (storage) memory.delete(key);
    } catch {
      // It stays in memory, and `hasUnstoredWork` has the page offer a download.
    }
    changed();
  },

  remove(path: string): void {
    forget(keyOf(path));
    changed();
  },

  /** The paths that start with `start`, sorted. Scratch files are listed only if it starts with `/`. */
  paths(start = ""): string[] {
    const first = keyOf(start);
    const found = keys().filter((key) => key.startsWith(first));
    return found.map((key) => key.slice(first.length - start.length)).sort();
  },

  /** Deletes all that belongs to the learner with this id. */
  removeLearner(id: string): void {
    keys()
      .filter((key) => key.startsWith(keyOf("", id)))
      .forEach(forget);
    changed();
  },
};

export function writeText(path: string, text: string): void {
  files.write(path, new TextEncoder().encode(text));
}

addEventListener("storage", ({ key }) => {
  if (key === null || key.startsWith(PREFIX)) changed();
});
addEventListener("beforeunload", (event) => {
  if (hasUnstoredWork.value) event.preventDefault();
});
