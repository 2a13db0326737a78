import "./table.css";
import "./review.css";

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import type { Table } from "../../../generated/core";
import { type Message, say, tr } from "../../core/text";
import { ShareButton } from "../../sharing/ShareButton";
import { Board } from "../../ui/Board";
import { Brushes, Controls } from "./Controls";
import { Moves } from "./Moves";
import { Graph, KeyMoves } from "./Review";
import { SideCard } from "./SideCard";
import { type Action, type Model, recordOf, useTable } from "./model";

interface Props {
  /** Whoever made it frees it, once this is no longer drawn. */
  table: Table;
  /** Told the model at first and whenever it changes. */
  onChange?: (model: Model) => void;
  /** Takes the place of the core's own new game, except when a room is watching. */
  onNewGame?: () => void;
  /** More buttons, which go after the table's own. */
  children?: ComponentChildren;
}

/** A table in whichever mode it is. Set `--table-height` above it to give it less than a page. */
export function TableView({ table, onChange, onNewGame, children }: Props) {
  const driver = useTable(table);
  const { model, notice } = driver;
  const { mode, solve, review } = model;
  const notes = useMemo(() => JSON.parse(table.notes()) as Message[], [table]);
  const root = useRef<HTMLDivElement>(null);
  const perform = (action: Action) =>
    action === "new_game" && onNewGame && mode === "play" ? onNewGame() : driver.perform(action);
  useLayoutEffect(() => onChange?.(model), [model]);

  // The keys work when nothing else has the focus.
  useLayoutEffect(() => {
    const isOurs = ({ target }: Event) =>
      target === document.body ||
      (target instanceof Element && root.current?.contains(target) && !target.closest("dialog"));
    const onKeyDown = (event: KeyboardEvent) => {
      if (!isOurs(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      const key = KEY_NAMES[event.key] ?? event.key.toUpperCase();
      const button = [...model.brushes, ...model.buttons].find((it) => it.key === key);
      if (!button?.is_enabled || WINDOW_ONLY.includes(button.action)) return;
      event.preventDefault();
      perform(button.action);
    };
    const onPaste = (event: ClipboardEvent) => {
      const text = event.clipboardData?.getData("text");
      if (mode === "edit" && text && isOurs(event)) perform({ paste: text });
    };
    addEventListener("keydown", onKeyDown);
    document.addEventListener("paste", onPaste);
    return () => {
      removeEventListener("keydown", onKeyDown);
      document.removeEventListener("paste", onPaste);
    };
  });

  const onSquare = (square: string, isDrag?: boolean) => {
    if (!model.result) perform(isDrag ? { drag: square } : { square });
  };
  const onFelt = ({ target }: MouseEvent) => {
    const square = (target as Element).closest<HTMLElement>("[data-square]")?.dataset.square;
    if (square) onSquare(square);
  };
  const tryAgain = (action: Action) => {
    perform(action);
    // On a phone the key moves are a long way below the board.
    root.current?.querySelector(".felt")?.scrollIntoView({ block: "nearest" });
  };
  const record = recordOf(model);
  return (
    <div class="table-view" ref={root}>
      <div class={`layout ${mode} ${model.game}${review?.is_retrying ? " retrying" : ""}`}>
        <div class="sides">
          <SideCard color="black" model={model} />
          <SideCard color="white" model={model} />
        </div>
        {/* While stepping, the squares are no buttons, which leaves the arrow keys to the moves. */}
        <div class="felt" onClick={review?.is_retrying === false ? onFelt : undefined}>
          <Board
            board={model.board}
            onSquare={mode === "watch" || review?.is_retrying === false ? undefined : onSquare}
            paints={mode === "edit"}
          />
        </div>
        <div class="panel">
          {mode === "edit" && <Brushes model={model} perform={perform} />}
          <div class={`status ${review ? (review.comparison ?? "") : model.result ? "over" : ""}`}>
            <p role="status" aria-live={solve?.is_running ? "off" : undefined}>
              {say(model.status)}
            </p>
            {solve?.is_running && <progress aria-label={tr("Solving", "読み切っています")} />}
            {(mode === "watch" || review?.is_retrying === false || solve?.is_running) && (
              <small>{say(model.detail)}</small>
            )}
          </div>
          {notice && (
            <p class="notice" role="alert">
              {say(notice)}
            </p>
          )}
          <Controls model={model} perform={perform}>
            {mode !== "watch" && (
              <ShareButton
                shared={
                  record
                    ? { kind: "game", board: model.start, record }
                    : { kind: "board", board: model.start }
                }
              />
            )}
            {children}
          </Controls>
          {mode === "play" && notes.length > 0 && (
            <details>
              <summary>{tr("Warnings about the players", "プレイヤーについての注意")}</summary>
              {notes.map((note, index) => (
                <p key={index}>{say(note)}</p>
              ))}
            </details>
          )}
          {(mode === "play" || mode === "replay") && <Moves model={model} perform={perform} />}
        </div>
        {review && (
          <div class="findings">
            <Graph model={model} review={review} perform={perform} />
            <KeyMoves model={model} review={review} perform={tryAgain} />
          </div>
        )}
      </div>
    </div>
  );
}

const KEY_NAMES: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

const WINDOW_ONLY: Action[] = ["inspect", "copy", "quit"];
