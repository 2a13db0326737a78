// The beads of a box, the scores of a position's moves, or the weights of the squares.

import type { Game } from "../../../core/players";
import { type Message, say } from "../../../core/text";

/** The core's `Tray` (src/training/tray.rs). */
export interface TrayData {
  game: Game;
  title: Message;
  key: Message;
  has_beads: boolean;
  has_weights: boolean;
  rows: Compartment[][];
}

interface Compartment {
  square: string;
  is_hole: boolean;
  piece: "black" | "white" | null;
  is_legal: boolean;
  number: number | null;
  change: number;
  color: string;
  is_chosen: boolean;
  description: Message;
}

/** If the largest heap has more beads than this, all are drawn smaller in proportion. */
const MOST_BEADS = 28;

/** With `onSquare`, the legal squares are buttons. */
export function Tray({ tray, onSquare }: { tray: TrayData; onSquare?: (square: string) => void }) {
  const largest = Math.max(MOST_BEADS, ...tray.rows.flat().map((it) => it.number ?? 0));
  const scale = tray.has_beads ? MOST_BEADS / largest : 0;
  return (
    <div
      class={`tray ${tray.game} ${tray.has_beads ? "boxed" : ""}`}
      style={{ "--columns": tray.rows[0]?.length }}
      role="group"
      aria-label={say(tray.title)}
    >
      {tray.rows.flat().map((it) => {
        const isTinted = it.number !== null && !tray.has_beads;
        const shared = {
          class: `compartment ${it.is_hole ? "hole" : ""} ${it.is_chosen ? "chosen" : ""}`,
          style: { "--color": it.color, backgroundColor: isTinted ? it.color : undefined },
          "data-square": it.square,
          "aria-label": say(it.description),
        };
        const inside = <Inside compartment={it} scale={scale} />;
        return onSquare && it.is_legal ? (
          <button key={it.square} {...shared} onClick={() => onSquare(it.square)}>
            {inside}
          </button>
        ) : (
          <div key={it.square} {...shared} role="img">
            {inside}
          </div>
        );
      })}
    </div>
  );
}

/** `scale` is how many beads are drawn for each that there is. */
function Inside({ compartment, scale }: { compartment: Compartment; scale: number }) {
  const { number, change, piece } = compartment;
  if (number === null) return piece && <i class={`piece ${piece}`} />;
  const drawn = (count: number) => Math.max(0, Math.min(Math.ceil(count * scale), MOST_BEADS));
  const [now, before] = [drawn(number), drawn(number - change)];
  const kindOf = (bead: number) => (bead >= now ? "lost" : bead >= before ? "won" : "");
  return (
    <>
      <b style={{ "--length": Math.max(3, String(number).length) }}>{number}</b>
      {change !== 0 && <small>{change > 0 ? `+${change}` : change}</small>}
      {scale > 0 && (
        <span class="beads">
          {Array.from({ length: Math.max(now, before) }, (_, bead) => (
            <i key={bead} class={kindOf(bead)} />
          ))}
        </span>
      )}
    </>
  );
}
