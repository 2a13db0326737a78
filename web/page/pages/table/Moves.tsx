import { useLayoutEffect, useRef } from "preact/hooks";

import { say, tr } from "../../core/text";
import type { PartProps } from "./Controls";

/**
 * In the replay each move is a button, which shows the board just before it: that is where the
 * move is judged, and where it can be tried again.
 */
export function Moves({ model, perform }: PartProps) {
  const list = useRef<HTMLOListElement>(null);
  const isReplay = model.mode === "replay";
  const current = isReplay ? model.moves_shown : model.moves.length - 1;
  useLayoutEffect(() => {
    // `scrollIntoView` would also scroll a phone's page away from the board.
    const box = list.current;
    const item = box?.children[Math.min(current, model.moves.length - 1)];
    if (!box || !(item instanceof HTMLElement)) return;
    box.scrollTop = item.offsetTop - (box.clientHeight - item.offsetHeight) / 2;
    if (isReplay && box.contains(document.activeElement)) {
      item.querySelector("button")?.focus({ preventScroll: true });
    }
  }, [current]);
  if (model.moves.length === 0) return null;
  return (
    <ol class="moves" ref={list} aria-label={tr("Moves", "手の記録")} tabIndex={isReplay ? -1 : 0}>
      {model.moves.map(({ side, square, verdict, is_mistake }, index) => {
        const sideName = say(model.sides[side === "black" ? 0 : 1].side);
        const inside = (
          <>
            <small>{index + 1}</small>
            <i class={`token ${side}`} role="img" aria-label={sideName} />
            {square}
            {is_mistake && <b title={tr("mistake", "ミス")}>{say(verdict)}</b>}
          </>
        );
        return (
          <li key={index} class={is_mistake ? "mistake" : undefined}>
            {isReplay ? (
              <button
                aria-current={index === current}
                tabIndex={index === Math.min(current, model.moves.length - 1) ? 0 : -1}
                onClick={() => perform({ go_to: index })}
              >
                {inside}
              </button>
            ) : (
              <span aria-current={index === current}>{inside}</span>
            )}
          </li>
        );
      })}
    </ol>
  );
}
