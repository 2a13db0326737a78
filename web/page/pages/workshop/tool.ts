// What the tools beside the editor share.

import { files, filesVersion } from "../../core/files";
import type { Game } from "../../core/players";
import { route } from "../../shell/route";

export interface ToolProps {
  /** The player that is in the editor. */
  path: string;
  game: Game;
  isShown: boolean;
}

/** The present address with some of its query changed, as `href` takes it. Empty values go. */
export function addressWith(change: Record<string, string>): [string[], Record<string, string>] {
  const { path, query } = route.value;
  const entries = Object.entries({ ...Object.fromEntries(query), ...change });
  return [path, Object.fromEntries(entries.filter(([, value]) => value))];
}

/** A string that changes whenever the file does. */
export function versionOf(path: string): string {
  void filesVersion.value;
  return files.read(path)?.join() ?? "";
}
