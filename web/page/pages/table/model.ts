// The core's table model (src/apps/table/model.rs), and the frames that keep it moving.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import type { Table } from "../../../generated/core";
import type { Game } from "../../core/players";
import { language } from "../../core/settings";
import { onJobChange } from "../../core/start";
import type { Message } from "../../core/text";
import type { BoardView } from "../../ui/Board";

export type Color = "black" | "white";

export type Action =
  | string
  | { square: string }
  | { drag: string }
  | { go_to: number }
  | { retry_at: number }
  | { paste: string }
  | { brush: "hole" | "empty" | { disc: Color } };

export interface Button {
  action: Action;
  label: Message;
  key: string;
  is_enabled: boolean;
  is_on: boolean;
}

export interface Side {
  side: Message;
  name: Message;
  note: Message;
  count: number | null;
  is_to_move: boolean;
  is_thinking: boolean;
  has_won: boolean;
}

export interface Move {
  side: Color;
  square: string;
  text: string;
  verdict: Message;
  is_mistake: boolean;
}

export interface Lead {
  value: number;
  is_proven: boolean;
  /** From -1 to 1. */
  height: number;
}

export interface KeyMove {
  index: number;
  side: Color;
  story: Message;
  reason: Message | null;
  cost: Message | null;
}

export interface Review {
  /** Black's lead before the first move, and then after each. */
  graph: { leads: (Lead | null)[] };
  key_moves: KeyMove[];
  estimates: Message | null;
  is_answered: boolean;
  is_running: boolean;
  is_retrying: boolean;
  comparison: "best" | "better" | "same" | "worse" | null;
}

export interface Model {
  mode: "play" | "watch" | "edit" | "replay";
  game: Game;
  /** The board before the first move, and its name if it is a ready-made shape. */
  start: string;
  shape: string | null;
  board: BoardView;
  sides: [Side, Side];
  moves: Move[];
  moves_shown: number;
  status: Message;
  result: Message | null;
  detail: Message;
  buttons: Button[];
  brushes: Button[];
  solve: { is_running: boolean } | null;
  review: Review | null;
}

export function recordOf(model: Model): string {
  return model.moves.map((move) => move.text).join("");
}

/** The core counts time in sixtieths of a second, whatever the screen's rate. */
const FRAME_MILLISECONDS = 1000 / 60;
/** How long a listing may think between two paintings of the page. */
const THINKING_MILLISECONDS = 9;
/** A page that was hidden, or is slow, makes up no more frames than this at once. */
const MOST_FRAMES_AT_ONCE = 6;

/** Gives a table its frames while it is busy. `notice` lasts until the next action. */
export function useTable(table: Table) {
  const [, redraw] = useState({});
  const code = language.value;
  const driver = useMemo(() => {
    let json = table.model(code);
    let request: number | undefined;
    let clock = 0;
    const look = () => {
      const notice = table.take_notice();
      if (notice) driver.notice = JSON.parse(notice) as Message;
      const next = table.model(code);
      if (next === json && !notice) return;
      json = next;
      driver.model = JSON.parse(json) as Model;
      redraw({});
    };
    const frame = () => {
      const due = Math.floor((performance.now() - clock) / FRAME_MILLISECONDS);
      clock += due * FRAME_MILLISECONDS;
      const frames = Math.min(due, MOST_FRAMES_AT_ONCE);
      let isBusy = true;
      for (let done = 0; done < frames && isBusy; done++) {
        const [begun, allowed] = [performance.now(), THINKING_MILLISECONDS / frames];
        // On a person's turn the table is idle even while a listing's scores are being worked out.
        isBusy = table.advance(allowed) || performance.now() - begun >= allowed;
      }
      request = isBusy ? requestAnimationFrame(frame) : undefined;
      if (frames > 0) look();
    };
    const driver = {
      model: JSON.parse(json) as Model,
      notice: undefined as Message | undefined,
      wake() {
        if (request !== undefined) return;
        clock = performance.now();
        request = requestAnimationFrame(frame);
      },
      rest() {
        if (request !== undefined) cancelAnimationFrame(request);
        request = undefined;
      },
      perform(action: Action) {
        driver.notice = undefined;
        table.perform(JSON.stringify(action));
        look();
        redraw({});
        driver.wake();
      },
    };
    return driver;
  }, [table, code]);
  useLayoutEffect(() => {
    driver.wake();
    const unsubscribe = onJobChange(() => driver.wake());
    return () => {
      unsubscribe();
      driver.rest();
    };
  }, [driver]);
  return driver;
}
