// A lesson's page, or one of its hints.

import type { Game } from "../../core/players";
import { language } from "../../core/settings";
import { Board } from "../../ui/Board";
import { Experiment } from "./Experiment";
import type { Block, ProseData, Span } from "./lessons";
import { LuckChart, ScreenPicture, Tree } from "./Pictures";

export function Prose({ prose, game }: { prose: ProseData; game: Game | null }) {
  const blocks = language.value === "ja" ? prose.japanese : prose.english;
  return (
    <div class="prose">
      {blocks.map((block, index) => (
        <Part key={index} block={block} game={game} />
      ))}
    </div>
  );
}

/** Lines of BASIC. A long one wraps under its own start, clear of the line numbers. */
export function Listing({ text }: { text: string }) {
  return (
    <pre class="listing" translate={false}>
      {text
        .trimEnd()
        .split("\n")
        .map((line, index) => {
          const [, number, rest] = /^(\d*)(.*)$/.exec(line) ?? [];
          return (
            <span key={index}>
              <b>{number}</b>
              {rest}
            </span>
          );
        })}
    </pre>
  );
}

function Part({ block: { kind, content }, game }: { block: Block; game: Game | null }) {
  switch (kind) {
    case "heading":
      return <h2>{words(content)}</h2>;
    case "paragraph":
      return <p>{words(content)}</p>;
    case "task":
      return <p class="notice good">{words(content)}</p>;
    case "list": {
      const items = content.items.map((item, index) => <li key={index}>{words(item)}</li>);
      return content.is_numbered ? <ol>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return <Table rows={content} />;
    case "code":
      return <Listing text={content} />;
    case "boards":
      return (
        <div class="figures">
          {content.map(({ board, caption }, index) => (
            <figure key={index}>
              <Board board={board} />
              {caption && <figcaption>{caption}</figcaption>}
            </figure>
          ))}
        </div>
      );
    case "screen":
      return <ScreenPicture screen={content} />;
    case "tree":
      return <Tree nodes={[content]} />;
    case "luck":
      return <LuckChart luck={content} />;
    case "experiment":
      return <Experiment {...content} game={game} />;
  }
}

function Table({ rows: [header = [], ...rows] }: { rows: Span[][][] }) {
  return (
    <table class="words">
      <thead>
        <tr>
          {header.map((cell, index) => (
            <th key={index}>{words(cell)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {row.map((cell, column) => (
              <td key={column}>{words(cell)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function words(spans: Span[]) {
  return spans.map(({ kind, text }, index) =>
    kind === "code" ? (
      <code key={index} translate={false}>
        {text}
      </code>
    ) : (
      text
    ),
  );
}
