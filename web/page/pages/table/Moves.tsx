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
      {model.moves.map(({ side, square, judgement }, index) => {
        const loss = judgement?.loss ?? 0;
        const sideName = say(model.sides[side === "black" ? 0 : 1].side);
        const inside = (
          <>
            <small>{index + 1}</small>
            <i class={`token ${side}`} role="img" aria-label={sideName} />
            {square}
            {loss > 0 && (
              <b title={tr("mistake", "ミス")}>{model.game === "reversi" ? `−${loss}` : "?"}</b>
            )}
          </>
        );
        return (
          <li key={index} class={loss > 0 ? "mistake" : undefined}>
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

/** Who would win with perfect play after each move that has been judged. Up is black's lead. */
export function Graph({ model, perform }: PartProps) {
  const { moves, sides } = model;
  const leads = moves.map(
    ({ side, judgement }) =>
      judgement && (side === "black" ? 1 : -1) * (judgement.value - judgement.loss),
  );
  const most = Math.max(1, ...leads.map((lead) => Math.abs(lead ?? 0)));
  const [black, white] = sides.map((it) => say(it.side));
  const goTo = ({ currentTarget, clientX }: MouseEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    perform({ go_to: Math.max(0, Math.floor(((clientX - left) / width) * moves.length)) });
  };
  return (
    <figure class="graph">
      <figcaption>
        {tr(
          `With perfect play: ${black} wins above the line, ${white} below`,
          `最善の手なら、線の上は ${black} の勝ち、下は ${white} の勝ち`,
        )}
      </figcaption>
      {/* The list of moves says the same, and takes the same clicks. */}
      <svg
        viewBox={`0 -1.1 ${moves.length} 2.2`}
        preserveAspectRatio="none"
        aria-hidden="true"
        onClick={goTo}
      >
        {leads.map((lead, x) =>
          lead === null ? (
            <rect key={x} class="unknown" x={x} y={-1.1} width={1.02} height={2.2} />
          ) : (
            <rect
              key={x}
              class={lead > 0 ? "black" : "white"}
              x={x + 0.06}
              y={Math.min(0, -lead / most)}
              width={0.88}
              height={Math.abs(lead) / most}
            />
          ),
        )}
        <path class="axis" d={`M0 0H${moves.length}`} />
        <path class="now" d={`M${Math.min(model.moves_shown + 0.5, moves.length)} -1.1v2.2`} />
      </svg>
    </figure>
  );
}
