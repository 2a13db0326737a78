import "./board.css";

import { useRef, useState } from "preact/hooks";

import { board_cells } from "../../generated/core";
import { type Message, say, tr } from "../core/text";

/** The core's `view::Board`. A page passes it on as it came, or makes one from a board's string. */
export type BoardView = { position: string } & Record<string, unknown>;

/** What `board_cells` makes of it. */
interface Cells {
  game: "reversi" | "tictactoe";
  columns: string[];
  rows: string[];
  cells: Cell[];
}

interface Cell {
  square: string;
  /** The number by which a listing knows it. */
  number: number;
  content: "black" | "white" | "empty" | "hole";
  description: Message;
  is_legal: boolean;
  is_last: boolean;
  label: { text: string; note: string; color: string | null } | null;
  mark: "right" | "wrong" | "chosen" | null;
}

interface Props {
  board: BoardView;
  /** With this, the squares are buttons. `isDrag` says that a stroke of paint has reached one. */
  onSquare?: (square: string, isDrag?: boolean) => void;
  /** Dragging then presses each square that it crosses. */
  paints?: boolean;
  /** Whether each square shows the number by which a listing knows it. */
  numbered?: boolean;
}

const SIGNS = { right: "✓", wrong: "✕", chosen: "★" };

/** A board that fills the width that it is given, played by touch, mouse or keyboard. */
export function Board({ board, onSquare, paints, numbered }: Props) {
  const { game, columns, rows, cells } = JSON.parse(board_cells(JSON.stringify(board))) as Cells;
  const [focused, setFocused] = useState<string>();
  const grid = useRef<HTMLDivElement>(null);
  const painted = useRef<string>(undefined);
  const tabStop =
    cells.find((it) => it.square === focused) ?? cells.find((it) => it.is_legal) ?? cells[0];

  const onKeyDown = (event: KeyboardEvent, index: number) => {
    const width = columns.length;
    const step = {
      ArrowLeft: index % width > 0 ? -1 : 0,
      ArrowRight: index % width < width - 1 ? 1 : 0,
      ArrowUp: -width,
      ArrowDown: width,
    }[event.key];
    if (step === undefined || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    (grid.current?.children[index + step] as HTMLElement | undefined)?.focus();
  };
  const paint = ({ buttons, clientX, clientY, type }: PointerEvent) => {
    const under = document
      .elementFromPoint(clientX, clientY)
      ?.closest<HTMLElement>("[data-square]");
    const square = under?.dataset.square;
    const isDrag = type === "pointermove";
    if (buttons !== 1) painted.current = undefined;
    if (buttons !== 1 || !square) return;
    if (isDrag && (painted.current === undefined || square === painted.current)) return;
    painted.current = square;
    onSquare?.(square, isDrag);
  };

  return (
    <div
      class={`game-board ${game}`}
      style={{ "--columns": columns.length, "--rows": rows.length }}
      data-position={board.position}
    >
      <div class="letters" aria-hidden="true">
        {columns.map((name) => (
          <span key={name}>{name}</span>
        ))}
      </div>
      <div class="digits" aria-hidden="true">
        {rows.map((name) => (
          <span key={name}>{name}</span>
        ))}
      </div>
      <div
        ref={grid}
        class={paints ? "squares paints" : "squares"}
        role="group"
        aria-label={tr("Board", "ボード")}
        onPointerDown={paints ? paint : undefined}
        onPointerMove={paints ? paint : undefined}
      >
        {cells.map((cell, index) => {
          const shared = {
            class: ["square", cell.content, cell.mark, cell.is_legal && "legal"]
              .filter(Boolean)
              .join(" "),
            "data-square": cell.square,
            "aria-label": say(cell.description),
          };
          const inside = <Inside cell={cell} numbered={numbered} />;
          return onSquare ? (
            <button
              key={cell.square}
              {...shared}
              tabIndex={cell === tabStop ? 0 : -1}
              onFocus={() => setFocused(cell.square)}
              onKeyDown={(event) => onKeyDown(event, index)}
              // While painting, the pointer has pressed it already, and only a key has not.
              onClick={({ detail }) => (!paints || detail === 0) && onSquare(cell.square)}
            >
              {inside}
            </button>
          ) : (
            <div key={cell.square} {...shared} role="img">
              {inside}
            </div>
          );
        })}
      </div>
    </div>
  );
}

function Inside({ cell, numbered }: { cell: Cell; numbered?: boolean }) {
  const { content, label, mark } = cell;
  return (
    <>
      {(content === "black" || content === "white") && (
        <i key={content} class={cell.is_last ? "piece last" : "piece"} />
      )}
      {label ? (
        <span
          class="label"
          style={{ background: label.color ?? "#fff", "--length": Math.max(3, label.text.length) }}
        >
          {label.note && <small>{label.note}</small>}
          {label.text}
        </span>
      ) : (
        cell.is_legal && <i class="dot" />
      )}
      {numbered && <span class="number" data-text={cell.number} />}
      {mark && <b class="sign" data-text={SIGNS[mark]} />}
    </>
  );
}
