// The table on which the learner paints a board, and then plays the perfect player.

import { useEffect, useRef, useState } from "preact/hooks";

import { LessonBoard } from "../../../generated/core";
import { type Message, messageOf, say } from "../../core/text";
import type { Model } from "../table/model";
import { TableView } from "../table/TableView";
import type { Answer } from "./lessons";

interface Props {
  /** The board has changed, so the last check is out of date. */
  onChange: () => void;
  onWin: () => void;
}

function open(): Answer<LessonBoard> {
  try {
    return { value: new LessonBoard() };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

export function OwnBoard({ onChange, onWin }: Props) {
  const [{ value: table, error }] = useState(open);
  useEffect(() => () => table?.free(), [table]);
  const [guide, setGuide] = useState<Message>();
  const shown = useRef<string>(undefined);
  if (!table) {
    return (
      <p class="notice error" role="alert">
        {say(error)}
      </p>
    );
  }
  const follow = ({ mode, board }: Model) => {
    const isWon = table.is_won();
    setGuide(isWon ? undefined : (JSON.parse(table.guide()) as Message));
    if (shown.current === mode + board.position) return;
    shown.current = mode + board.position;
    (isWon ? onWin : onChange)();
  };
  return (
    <div class="own-board stack">
      {guide?.english && <p class="guide notice good">{say(guide)}</p>}
      <TableView key="table" table={table} onChange={follow} />
    </div>
  );
}
