// The players that a page can offer.

import { bundled_players, game_of } from "../../generated/core";
import { files, filesVersion } from "./files";
import type { Message } from "./text";

export type Game = "reversi" | "tictactoe";

export interface BundledPlayer {
  name: string;
  about: Message;
  /** Whether `basic:NAME` is the same player as a listing. */
  has_twin: boolean;
}

/** Where the learner's own players are kept, each as NAME.bas. */
export const PLAYERS_FOLDER = "players/";

export function bundledPlayers(game: Game): BundledPlayer[] {
  return JSON.parse(bundled_players(game)) as BundledPlayer[];
}

/** As on the command line, a listing that names no game plays reversi. */
export function gameOf(path: string): Game {
  return game_of(path) === "tictactoe" ? "tictactoe" : "reversi";
}

/** The paths of the learner's own players. A path is also the player's name in a request. */
export function ownPlayers(game?: Game): string[] {
  void filesVersion.value;
  const paths = files.paths(PLAYERS_FOLDER).filter((path) => path.endsWith(".bas"));
  return paths.filter((path) => game === undefined || gameOf(path) === game);
}

/** A file's name without its folder and ending. */
export function nameOf(path: string): string {
  return path.replace(/^.*\//, "").replace(/\.(bas|txt)$/i, "");
}

/** A path among the learner's own players for `name`, which no file has yet. */
export function freePlayerPath(name: string): string {
  // These characters mean something in a player's name, or cannot be in a file's on Windows.
  const plain = name.replace(/[\p{Cc}/\\:*?"<>|,=]/gu, "").replace(/^[. ]+|[. ]+$/g, "");
  const stem = [...plain].slice(0, 40).join("") || "player";
  const taken = new Set(files.paths(PLAYERS_FOLDER).map((path) => path.toLowerCase()));
  for (let number = 1; ; number++) {
    const path = `${PLAYERS_FOLDER}${stem}${number > 1 ? `-${number}` : ""}.bas`;
    if (!taken.has(path.toLowerCase())) return path;
  }
}
