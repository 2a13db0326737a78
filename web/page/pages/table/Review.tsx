// What the review has found: the game's graph, and the moves that decided it.

import { say, tr } from "../../core/text";
import { Icon } from "../../ui/Icon";
import type { PartProps } from "./Controls";
import type { Color, Lead, Review } from "./model";

type Props = PartProps & { review: Review };

/** The outline of the leads on one side of the middle line, for a viewBox of one unit a move. */
function area(leads: (Lead | null)[]): string {
  const points = leads.flatMap((lead, x) => (lead ? [[x, -lead.height] as const] : []));
  const [first, last] = [points[0]?.[0] ?? 0, points.at(-1)?.[0] ?? 0];
  return `M${first} 0${points.map(([x, y]) => `L${x} ${y.toFixed(3)}`).join("")}L${last} 0z`;
}

/** Who was ahead after each move. Up is black's lead, and the estimates are striped. */
export function Graph({ model, review, perform }: Props) {
  const { leads } = review.graph;
  const moves = model.moves.length;
  const [black, white] = model.sides.map((it) => say(it.side));
  const firstProven = leads.findIndex((lead) => lead?.is_proven);
  const estimated = firstProven < 0 ? moves : firstProven;
  const left = (x: number) => `${(100 * x) / moves}%`;
  const top = (x: number) => `${50 - (50 * (leads[x]?.height ?? 0)) / 1.1}%`;
  const scrub = ({ currentTarget, clientX, buttons, type }: MouseEvent) => {
    if (type === "pointermove" && buttons !== 1) return;
    const box = (currentTarget as Element).getBoundingClientRect();
    const shown = Math.max(0, Math.round(((clientX - box.left) / box.width) * moves));
    if (shown !== model.moves_shown) perform({ go_to: shown });
  };
  const now = leads[model.moves_shown];
  const outline = area(leads);
  return (
    <figure class="graph">
      <figcaption>
        <b>{tr("Who was ahead", "どちらがリードしていたか")}</b>
        {now && <span class="lead">{leadText(now, black, white, model.game === "reversi")}</span>}
      </figcaption>
      {/* The list of moves says the same, and takes the same clicks. */}
      <div class="plot" aria-hidden="true" onClick={scrub} onPointerMove={scrub}>
        <svg viewBox={`0 -1.1 ${moves} 1.1`} preserveAspectRatio="none">
          <path class="black" d={outline} />
        </svg>
        <svg viewBox={`0 0 ${moves} 1.1`} preserveAspectRatio="none">
          <path class="white" d={outline} />
        </svg>
        <i class="stripes" style={{ width: left(estimated) }} />
        <span class="upper" data-text={black} />
        <span class="lower" data-text={white} />
        <i class="now" style={{ left: left(model.moves_shown) }} />
        {review.key_moves.map(({ index }) => (
          <i
            key={index}
            class="key"
            data-text={index + 1}
            style={{ left: left(index), top: top(index) }}
            onClick={(event) => (event.stopPropagation(), perform({ go_to: index }))}
          />
        ))}
      </div>
      <div class="zones">
        {estimated > 0 && <span style={{ flex: estimated }}>{tr("~ estimated", "~ 予想")}</span>}
        {estimated < moves && (
          <span class="proven" style={{ flex: moves - estimated }}>
            {tr("proven", "読み切り")}
          </span>
        )}
      </div>
      <small role="status">
        {review.is_answered
          ? [
              review.estimates && say(review.estimates),
              review.is_running && tr("Proving more moves…", "読み切りを続けています…"),
            ]
              .filter(Boolean)
              .join(" ")
          : tr("Reviewing…", "調べています…")}
      </small>
    </figure>
  );
}

function leadText({ value, is_proven }: Lead, black = "", white = "", countsDiscs: boolean) {
  const [sign, side] = [is_proven ? "" : "~", value > 0 ? black : white];
  if (value === 0) return sign + tr("level", "五分");
  return countsDiscs ? `${side} ${sign}+${Math.abs(value)}` : tr(`${side} wins`, `${side} の勝ち`);
}

export function KeyMoves({ model, review, perform }: Props) {
  const sideName = (side: Color) => say(model.sides[side === "black" ? 0 : 1].side);
  return (
    <section class="key-moves" aria-labelledby="key-moves" aria-busy={!review.is_answered}>
      <h2 id="key-moves">{tr("The moves that decided it", "勝負の分かれ目")}</h2>
      {review.key_moves.length === 0 && review.is_answered && (
        <p class="soft">
          {tr(
            "No move was found that changed the game much.",
            "試合を大きく変えたミスは、見つかりませんでした。",
          )}
        </p>
      )}
      <ul>
        {review.key_moves.map(({ index, side, story, reason, cost }) => (
          <li key={index}>
            <button
              aria-current={index === model.moves_shown}
              onClick={() => perform({ retry_at: index })}
            >
              <span class="number">{index + 1}</span>
              <span class="words">
                <b>
                  <i class={`token ${side}`} role="img" aria-label={sideName(side)} /> {say(story)}
                </b>
                <small>{[cost, reason].flatMap((it) => (it ? [say(it)] : [])).join(" · ")}</small>
              </span>
              <span class="again">
                <Icon name="undo" />
                {tr("Try", "打つ")}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
