// A table and its address, which follows it, so that a reload, Back and a bookmark all bring it back.

import { Table } from "../../../generated/core";
import { files, writeText } from "../../core/files";
import { say } from "../../core/text";
import { type Route, href } from "../../shell/route";
import { type Model, recordOf } from "./model";

/** The query of the learner's last game, which the Play tab goes back to. */
const LAST_GAME = "table/last-game.txt";
/** Browsers refuse a page that changes its address much more often than this. */
const MILLISECONDS_BETWEEN_ADDRESSES = 120;

type Query = Record<string, string>;

function lastGame(): URLSearchParams {
  return new URLSearchParams(new TextDecoder().decode(files.read(LAST_GAME)));
}

/** Throws the core's message if the address is a bad one. */
export function openSession({ path, query }: Route): Session {
  const scene = path.slice(1).join("/") || "play";
  if (scene === "play" && String(query) === "") {
    try {
      return new Session(scene, lastGame());
    } catch {
      // One of its players has been deleted or broken since, so a new game begins.
    }
  }
  return new Session(scene, query);
}

export class Session {
  readonly table: Table;
  /** Black and white, as an address names them. */
  players: [string, string];
  model: Model | undefined;
  private readonly query: Query;
  private blacksName: string | undefined;
  /** The address that the browser shows for this table, and the one that it is about to. */
  private shown = location.hash;
  private wanted: string | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(scene: string, query: URLSearchParams) {
    this.query = Object.fromEntries([...query].filter(([, value]) => value !== ""));
    if (this.query.watch) this.query.seed ??= String(Math.floor(Math.random() * 1e6));
    const json = JSON.stringify(this.query);
    this.table = new Table(scene, json);
    this.players = JSON.parse(Table.players(json)) as [string, string];
  }

  follow(model: Model): void {
    const before = this.model;
    this.model = model;
    if (model.mode === "play") {
      const name = model.sides[0].name.english;
      if (before && name !== (this.blacksName ?? this.players[0])) this.players.reverse();
      this.blacksName = name;
    }
    const [path, query] = this.address(model);
    const address = href(path, query);
    if (model.mode === "play" && before && address !== (this.wanted ?? this.shown)) {
      writeText(LAST_GAME, String(new URLSearchParams(query)));
    }
    if (before && before.mode !== model.mode) {
      this.flush();
      history.pushState(null, "", (this.shown = address));
    } else {
      this.wanted = address;
      if (this.timer === undefined) this.flush();
    }
  }

  /** Brings the browser's address up to date, unless the user has gone elsewhere. */
  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const address = this.wanted;
    this.wanted = undefined;
    if (address === undefined || address === this.shown || location.hash !== this.shown) return;
    history.replaceState(null, "", (this.shown = address));
    this.timer = setTimeout(() => this.flush(), MILLISECONDS_BETWEEN_ADDRESSES);
  }

  close(): void {
    clearTimeout(this.timer);
    this.table.free();
  }

  private address(model: Model): [string[], Query] {
    const [black, white] = this.players;
    const setup = { black, white, board: model.shape ?? model.start };
    const record = recordOf(model);
    switch (model.mode) {
      case "play":
        return [["table"], record ? { ...setup, moves: record } : setup];
      case "watch":
        // A watched game keeps the address of its beginning, from which its seed repeats it.
        return [["table"], this.query];
      case "edit":
        return [["table", "edit"], setup];
      case "replay": {
        const [black_name, white_name] = model.sides.map((side) => say(side.name));
        const names = { ...(black_name && { black_name }), ...(white_name && { white_name }) };
        return [["table", "replay"], { ...setup, ...names, record, at: String(model.moves_shown) }];
      }
    }
  }
}
