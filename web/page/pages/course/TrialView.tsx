// The learner's listing on a board, with its scores and the inspector.

import { useLayoutEffect, useRef } from "preact/hooks";

import type { LessonTrial } from "../../../generated/core";
import { type Message, say, tr } from "../../core/text";
import { Board, type BoardView } from "../../ui/Board";
import { Icon } from "../../ui/Icon";
import { Panel, type PanelData } from "../../ui/Panel";
import { useFrames } from "./frames";

/** The core's `TrialModel`. */
interface Model {
  board: BoardView;
  heading: Message;
  sentence: Message;
  line: number | null;
  comparison: Compared[] | null;
  printed: string[];
  panel: PanelData | null;
  buttons: { action: string; label: Message; is_enabled: boolean; is_on: boolean }[];
}

interface Compared {
  number: number;
  printed: number | null;
  right: number | null;
}

/** The inspector's last rows list a keyboard's keys, for which there are buttons here. */
const KEY_ROWS = 2;

export function TrialView({ trial }: { trial: LessonTrial }) {
  const [json, act] = useFrames(trial);
  const model = JSON.parse(json) as Model;
  const { board, comparison, panel, printed } = model;
  const perform = (action: unknown) => act(() => trial.perform(JSON.stringify(action)));
  const isOn = (action: string) => model.buttons.some((it) => it.action === action && it.is_on);
  return (
    <div class={panel ? "trial inspecting stack" : "trial stack"}>
      <div class="scene">
        <Board
          board={board}
          onSquare={isOn("play") ? (square) => perform({ square }) : undefined}
        />
        <div class="telling">
          <p class="soft">{say(model.heading)}</p>
          <p class="sentence">{say(model.sentence)}</p>
        </div>
      </div>
      {panel && <Inspector panel={panel} onCommand={(it) => act(() => trial.inspect(it))} />}
      {comparison && <Scores squares={comparison} />}
      <div class="row">
        {model.buttons
          .filter((it) => it.action !== "back" && (it.action !== "undo" || isOn("play")))
          .map(({ action, label, is_on, is_enabled }) => (
            <button
              key={action}
              aria-pressed={action === "pause" || action === "play" ? is_on : undefined}
              disabled={!is_enabled}
              onClick={() => perform(action)}
            >
              {action === "inspect" && <Icon name="search" />}
              {say(label)}
            </button>
          ))}
        {isOn("pause") && (
          <button onClick={() => perform("confirm")}>{tr("One move", "1 手進める")}</button>
        )}
      </div>
      {printed.length > 0 && (
        <figure>
          <figcaption>{tr("What it printed", "PRINT したもの")}</figcaption>
          <pre class="listing">{printed.join("\n")}</pre>
        </figure>
      )}
    </div>
  );
}

function Inspector({ panel, onCommand }: { panel: PanelData; onCommand: (it: string) => void }) {
  const step = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => step.current?.focus(), []);
  const onKeyDown = (event: KeyboardEvent) => {
    // Enter runs on, as the core's words say, unless it is pressing another button.
    const Enter = event.target === step.current && "run";
    const command = { ArrowLeft: "back", ArrowRight: "step", Enter }[event.key];
    if (!command || event.altKey) return;
    event.preventDefault();
    onCommand(command);
  };
  return (
    <>
      <div class="row stepping" onKeyDown={onKeyDown}>
        <button onClick={() => onCommand("back")}>
          <Icon name="left" />
          {tr("Back", "もどる")}
        </button>
        <button ref={step} class="primary" onClick={() => onCommand("step")}>
          {tr("Step", "進む")}
          <Icon name="right" />
        </button>
        <button onClick={() => onCommand("run")}>{tr("Run on", "続ける")}</button>
        <button onClick={() => onCommand("view")}>{tr("Next view", "切りかえ")}</button>
      </div>
      <Panel
        panel={{ ...panel, rows: panel.rows.slice(0, -KEY_ROWS) }}
        label={tr("Inspector", "インスペクター")}
      />
    </>
  );
}

/** The listing's scores beside the right ones. Reversi has too many squares for one row. */
function Scores({ squares }: { squares: Compared[] }) {
  const differs = (it: Compared) =>
    it.printed !== null && it.right !== null && it.printed !== it.right;
  const [hasPrinted, hasRight] = (["printed", "right"] as const).map((kind) =>
    squares.some((it) => it[kind] !== null),
  );
  return (
    <div class="scores" tabIndex={0} role="group" aria-label={tr("Scores", "点数")}>
      <table>
        <tbody>
          <tr>
            <th scope="row">{tr("Square", "マス")}</th>
            {squares.map((it) => (
              <th key={it.number} scope="col">
                {it.number}
              </th>
            ))}
          </tr>
          {hasPrinted && (
            <tr>
              <th scope="row">{tr("Your score", "あなたの点数")}</th>
              {squares.map((it) => (
                <td key={it.number}>{differs(it) ? <mark>{it.printed}</mark> : it.printed}</td>
              ))}
            </tr>
          )}
          {hasRight && (
            <tr>
              <th scope="row">{tr("Right score", "正しい点数")}</th>
              {squares.map((it) => (
                <td key={it.number}>{it.right}</td>
              ))}
            </tr>
          )}
        </tbody>
      </table>
    </div>
  );
}
