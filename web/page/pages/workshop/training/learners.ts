// Who can be trained, where that happens, and where the result is kept.

import { can_learn, is_trained } from "../../../../generated/core";
import { files } from "../../../core/files";
import { type Game, PLAYERS_FOLDER, freePlayerPath, gameOf, nameOf } from "../../../core/players";
import { href } from "../../../shell/route";

export interface RoomProps {
  /** A bundled learner's name, or the path of one of the user's own. */
  learner: string;
  game: Game;
  /** Told where the learner is kept, each time that it has been saved. */
  onKept: (path: string) => void;
}

export function isOwn(learner: string): boolean {
  return learner.startsWith(PLAYERS_FOLDER);
}

export function canLearn(path: string): boolean {
  return can_learn(path, gameOf(path));
}

/** With no learner, the address at which one is chosen. */
export function trainingAddress(learner?: string, game?: Game): string {
  const query = { ...(learner && { learner }), ...(game && { game }) };
  return href(["workshop"], { room: "training", ...query });
}

/** A trained player goes on in its own file. Anything else gets a new one, and stays as it is. */
export function destinationOf(learner: string): string {
  const file = isOwn(learner) ? files.read(learner) : undefined;
  return file && is_trained(file) ? learner : freePlayerPath(`${nameOf(learner)}-trained`);
}
