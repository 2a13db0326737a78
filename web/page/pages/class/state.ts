// The class and its tournament. They outlive the page's components, so that a teacher can go to
// the final, or anywhere else, and come back to them.

import { batch, computed, signal } from "@preact/signals";

import { Class, example_class } from "../../../generated/core";
import { CommandRun } from "../../core/command";
import { files } from "../../core/files";
import { type Game, bundledPlayers } from "../../core/players";
import { type Message, messageOf, tr } from "../../core/text";
import type { Variety } from "../../ui/VarietyFields";
import { USUAL_OPENING } from "../table/NewGame";
import { type Amount, type Handed, Refusal, read } from "./intake";

/** Each drop has a numbered folder in the first, and each entry that plays a copy in the second. */
const DROPS = "/class/";
const COPIES = "/class/0/";

export interface Entry {
  name: string;
  path: string;
}

interface Gathered {
  core: Class;
  game: Game;
  entries: Entry[];
  identical: string[][];
  remarks: Message;
  check: CommandRun | undefined;
}

export interface Tournament {
  run: CommandRun;
  /** The part of the request that the final shares. */
  setup: { board: string; opening: number };
  /** For each path that the standings may give, a file that the table can open. */
  listings: Map<string, string>;
}

let roots: string[] = [];
let amount: Amount = { files: 0, bytes: 0 };
let drops = 0;
let chosenGame: Game | undefined;

export const gathered = signal<Gathered | undefined>(undefined);
export const problem = signal<Message | undefined>(undefined);
export const isReading = signal(false);
/** The paths of the entries that sit this tournament out. */
export const takenOut = signal<string[]>([]);
export const guests = signal<string[]>([]);
export const shape = signal("standard");
export const gamesPerPair = signal(20);
export const variety = signal<Variety>({ noise: 0 });
export const tournament = signal<Tournament | undefined>(undefined);

export const game = computed(() => gathered.value?.game ?? "reversi");
/** The bundled players that were added, as far as they play this game. */
export const playingGuests = computed(() =>
  guests.value.filter((name) => bundledPlayers(game.value).some((it) => it.name === name)),
);
export const playingEntries = computed(
  () => gathered.value?.entries.filter((it) => !takenOut.value.includes(it.path)) ?? [],
);

/** `text` with its paths as the teacher knows them, without the page's own folders. */
export function withPlainPaths(text: string): string {
  return text.replace(/\/class\/(0\/)?\d+\//g, "");
}

export async function handIn(arriving: Handed[] | Promise<Handed[]>): Promise<void> {
  isReading.value = true;
  const folder = `${DROPS}${++drops}`;
  try {
    const { contents, amount: total } = await read(await arriving, amount);
    if (contents.size === 0)
      throw new Refusal(tr("There are no files in that.", "ファイルが入っていません。"));
    contents.forEach((bytes, path) => files.write(`${folder}/${path}`, bytes));
    // One folder or zip is a class. Several things together are the contents of one.
    const [first = "", ...others] = new Set([...contents.keys()].map((it) => it.split("/")[0]));
    const isClass = others.length === 0 && (!contents.has(first) || /\.zip$/i.test(first));
    gather([...roots, isClass ? `${folder}/${first}` : folder]);
    amount = total;
  } catch (error) {
    removeAll(`${folder}/`);
    const isOurs = error instanceof Refusal || error instanceof DOMException;
    problem.value = isOurs ? { english: error.message, japanese: error.message } : messageOf(error);
  } finally {
    isReading.value = false;
  }
}

export function handInExample(): Promise<void> {
  const example = JSON.parse(example_class()) as [name: string, text: string][];
  return handIn(example.map(([name, text]) => [name, new File([text], name)]));
}

export function chooseGame(next: Game): void {
  chosenGame = next;
  gather(roots);
}

/** Throws, and changes nothing, if one of `paths` cannot be used at all. */
function gather(paths: string[]): void {
  const core = new Class(paths, chosenGame);
  const overview = JSON.parse(core.overview()) as Omit<Gathered, "core" | "check">;
  const { game, entries } = overview;
  const check = entries.length > 0 ? new CommandRun("check_class", { paths, game }) : undefined;
  roots = paths;
  replace({ ...overview, core, check });
}

function replace(next: Gathered | undefined): void {
  const before = gathered.peek();
  batch(() => {
    gathered.value = next;
    problem.value = undefined;
  });
  before?.check?.dispose();
  before?.core.free();
}

function removeAll(folder: string): void {
  files.paths(folder).forEach((path) => files.remove(path));
}

export function clear(): void {
  [roots, amount, chosenGame] = [[], { files: 0, bytes: 0 }, undefined];
  tournament.peek()?.run.dispose();
  [tournament.value, takenOut.value, guests.value] = [undefined, [], []];
  replace(undefined);
  removeAll(DROPS);
}

export function startTournament(): void {
  const { core, entries = [] } = gathered.value ?? {};
  tournament.peek()?.run.dispose();
  removeAll(COPIES);
  const listings = new Map<string, string>();
  const copies = playingEntries.value.map((entry) => {
    const index = entries.indexOf(entry);
    // The copy's name becomes the player's, and these two signs mean something in that.
    const name = withPlainPaths(entry.name).replaceAll("/", "／").replaceAll(":", "：");
    const copy = `${COPIES}${index}/${name}`;
    files.write(copy, core?.bytes(index) ?? new Uint8Array());
    listings.set(entry.path, copy).set(copy, copy);
    return copy;
  });
  // Only part of a zip cannot be named, so then the copies play. The whole class is better, since
  // its report also tells what was left out.
  const isWhole = copies.length > 0 && copies.length === entries.length;
  const players = [...(isWhole ? roots : copies), ...playingGuests.value];
  const board = game.value === "reversi" ? shape.value : game.value;
  const setup = { board, opening: USUAL_OPENING[game.value] };
  const opening = variety.value.openings ? 0 : setup.opening;
  const request = {
    players,
    game: game.value,
    games: gamesPerPair.value,
    board,
    opening,
    ...variety.value,
  };
  tournament.value = { run: new CommandRun("tournament", request), setup, listings };
}
