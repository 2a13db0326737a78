// The pictures of a lesson's page, other than its boards.

import { tr } from "../../core/text";
import type { Luck, Screen, TreeNode } from "./lessons";

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

/** The top left of the machine's screen, with its X and Y. */
export function ScreenPicture({ screen }: { screen: Screen }) {
  const { columns, rows, x, y, character } = screen;
  return (
    <svg
      class="screen-picture"
      viewBox={`-44 -40 ${columns * 30 + 50} ${rows * 30 + 44}`}
      role="img"
      aria-label={tr(`${character} at X=${x}, Y=${y}`, `X=${x}、Y=${y} の場所にある ${character}`)}
    >
      <text x={columns * 15} y={-32}>
        X →
      </text>
      <text x={-34} y={rows * 15 - 8}>
        Y
      </text>
      <text x={-34} y={rows * 15 + 8}>
        ↓
      </text>
      {upTo(columns).map((column) => (
        <text key={column} class={column === x ? "named" : ""} x={column * 30 + 15} y={-12}>
          {column}
        </text>
      ))}
      {upTo(rows).map((row) => (
        <g key={row}>
          <text class={row === y ? "named" : ""} x={-12} y={row * 30 + 15}>
            {row}
          </text>
          {upTo(columns).map((column) => (
            <rect key={column} x={column * 30} y={row * 30} width={29} height={29} rx={2} />
          ))}
        </g>
      ))}
      <text class="character" x={x * 30 + 14.5} y={y * 30 + 15}>
        {character}
      </text>
    </svg>
  );
}

/** A piece of the machine's screen, as a check saw it. */
export function ScreenPart({ rows, caption }: { rows: string[][]; caption: string }) {
  return (
    <figure>
      <div class="screen-part" style={{ "--columns": rows[0]?.length }}>
        {rows.flat().map((character, index) => (
          <span key={index}>{character}</span>
        ))}
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

export function Tree({ nodes }: { nodes: TreeNode[] }) {
  return (
    <ul class="search-tree">
      {nodes.map(({ text, children }, index) => (
        <li key={index}>
          <span>{text}</span>
          {children.length > 0 && <Tree nodes={children} />}
        </li>
      ))}
    </ul>
  );
}

/** A dot for each match, piled up over its score. */
export function LuckChart({ luck: { games, matches } }: { luck: Luck }) {
  const [dotsAcross, pitch, columnWidth] = [4, 6.5, 30];
  const height = Math.ceil(Math.max(...matches) / dotsAcross) * pitch + 16;
  const total = matches.reduce((sum, count) => sum + count);
  const counts = matches.flatMap((count, tenths) => (count ? [`${tenths * 10}%: ${count}`] : []));
  return (
    <figure class="luck">
      <svg viewBox={`0 ${-height} 330 ${height + 18}`} role="img" aria-label={counts.join(", ")}>
        <path d="M0 1H330" />
        {matches.map((count, tenths) => (
          <g key={tenths} transform={`translate(${(tenths + 0.5) * columnWidth})`}>
            {upTo(count).map((dot) => (
              <circle
                key={dot}
                cx={((dot % dotsAcross) - (dotsAcross - 1) / 2) * pitch}
                cy={-(Math.floor(dot / dotsAcross) + 0.5) * pitch}
                r={2.7}
              />
            ))}
            {count > 0 && <text y={-Math.ceil(count / dotsAcross) * pitch - 4}>{count}</text>}
            <text y={14}>{tenths * 10}%</text>
          </g>
        ))}
      </svg>
      <figcaption>
        {tr(
          `The scores of ${total} matches of ${games} games. Each dot is a match.`,
          `${games} 試合の対戦を ${total} 回したときの得点率です。点 1 つが、対戦 1 回です。`,
        )}
      </figcaption>
    </figure>
  );
}
