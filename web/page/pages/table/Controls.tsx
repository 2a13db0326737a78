// The core's buttons, arranged for each mode.

import type { ComponentChildren } from "preact";

import { say, tr } from "../../core/text";
import { Icon, type IconName } from "../../ui/Icon";
import type { Action, Model } from "./model";

export interface PartProps {
  model: Model;
  perform: (action: Action) => void;
}

interface Look {
  /** In place of the core's label, which has to fit a narrow window. */
  label?: string;
  toggles?: boolean;
  primary?: boolean;
}

export function Controls({
  model,
  perform,
  children,
}: PartProps & { children: ComponentChildren }) {
  const find = (action: string) => model.buttons.find((it) => it.action === action);
  const button = (action: string, icon: IconName, { label, toggles, primary }: Look = {}) => {
    const it = find(action);
    // A button that is disabled outright would lose the focus as the last move is reached.
    return (
      it && (
        <button
          key={action}
          class={primary ? "primary" : undefined}
          aria-disabled={!it.is_enabled}
          aria-pressed={toggles ? it.is_on : undefined}
          aria-keyshortcuts={/^[A-Z]$/.test(it.key) ? it.key : undefined}
          onClick={() => it.is_enabled && perform(action)}
        >
          <Icon name={icon} />
          {label ?? say(it.label)}
        </button>
      )
    );
  };
  const isOver = model.result !== null;
  const isPaused = find("pause")?.is_on;
  const pause = [
    button("pause", isPaused ? "play" : "pause", {
      label: isPaused ? tr("Go on", "続ける") : undefined,
    }),
    isPaused && (
      <button key="step" onClick={() => perform("confirm")}>
        <Icon name="right" />
        {tr("One move", "1 手進む")}
      </button>
    ),
  ];
  const hasPerson = model.sides.some((side) => side.name.english === "human");
  const isSolving = model.solve?.is_running;
  const [tools, others] = {
    play: () => [
      [
        button("undo", "undo"),
        button("hint", "bulb", { toggles: true }),
        button("map", "chart", { toggles: true, label: tr("Heat map", "点数") }),
        button("swap", "swap"),
      ],
      [
        (!hasPerson || isPaused) && pause,
        model.moves.length > 0 &&
          button("review", "search", {
            primary: isOver,
            label: isOver ? tr("Review the game", "試合をふり返る") : undefined,
          }),
        button("new_game", "plus"),
        button("edit", "edit", { label: tr("Edit board", "ボードを編集") }),
      ],
    ],
    watch: () => [
      [],
      isOver
        ? [
            button("new_game", "play", { primary: true, label: tr("Next game", "次の試合") }),
            model.moves.length > 0 && button("review", "search"),
          ]
        : [pause, button("map", "chart", { toggles: true, label: tr("Heat map", "点数") })],
    ],
    edit: () => [
      [
        button("undo", "undo"),
        button("next_shape", "restart"),
        button("change_turn", "swap", { label: tr("Other turn", "番を交代") }),
      ],
      [
        button("solve", isSolving ? "stop" : "bulb", {
          label: isSolving ? tr("Stop", "止める") : undefined,
        }),
        button("review", "search", { label: tr("Perfect game", "最善の手順") }),
        button("play", "play", { primary: true, label: tr("Play on it", "これで打つ") }),
        button("back", "close"),
      ],
    ],
    replay: () =>
      model.review?.is_retrying
        ? [
            [
              button("retry", "undo"),
              button("hint", "bulb", { toggles: true, label: tr("Answer", "答え") }),
              button("play", "play", { label: tr("Play on", "続きを打つ") }),
            ],
            [
              button("next_key_move", "star", {
                primary: model.review.comparison === "best",
                label: tr("Next key move", "次の分かれ目"),
              }),
              button("back", "left", { label: tr("Stop trying", "打ち直しをやめる") }),
            ],
          ]
        : [
            [
              button("first", "first"),
              button("previous", "left"),
              button("next", "right"),
              button("last", "last"),
            ],
            [
              button("next_mistake", "warning", { label: tr("Next mistake", "次のミス") }),
              button("hint", "bulb", { toggles: true }),
              button("retry", "undo", { label: tr("Try a move", "打ち直す") }),
              button("play", "play", { label: tr("Play on", "ここから打つ") }),
              button("back", "close"),
            ],
          ],
  }[model.mode]();
  return (
    <>
      {model.mode !== "watch" && <div class="tools">{tools}</div>}
      <div class="others">
        {others}
        {!model.review?.is_retrying && children}
      </div>
    </>
  );
}

export function Brushes({ model, perform }: PartProps) {
  return (
    <div class="tools" role="group" aria-label={tr("Brushes", "置くもの")}>
      {model.brushes.map(({ action, label, is_on }, index) => (
        <button key={index} aria-pressed={is_on} onClick={() => perform(action)}>
          <i class={`token ${["black", "white", "hole", "empty"][index]}`} />
          {say(label)}
        </button>
      ))}
    </div>
  );
}
