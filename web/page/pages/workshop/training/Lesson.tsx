// The form that starts a training: the teacher, and how long it goes on.

import { useState } from "preact/hooks";

import { type Game, bundledPlayers, nameOf, ownPlayers } from "../../../core/players";
import { say, tr } from "../../../core/text";
import { Icon } from "../../../ui/Icon";

/** These are fields of a training's request. */
export interface Settings {
  against: string;
  second: string | undefined;
  games: number;
  noise: number;
}

interface Props {
  learner: string;
  game: Game;
  isRunning: boolean;
  onStart: (settings: Settings) => void;
  onStop: () => void;
}

const GAMES = [10, 100, 1000, 3000, 20_000, 200_000];
/** One move in so many is random. */
const NOISES = [20, 10, 5];

/** A lesson in which each bundled learner can be seen to learn. */
function usualSettings(learner: string, game: Game): Settings {
  const usual = { against: "random", second: undefined, games: 3000, noise: 0 };
  if (game === "tictactoe") return usual;
  return nameOf(learner).startsWith("pairs")
    ? { ...usual, against: "squares", games: 20_000, noise: 0.1 }
    : { ...usual, against: "self", noise: 0.1 };
}

export function Lesson({ learner, game, isRunning, onStart, onStop }: Props) {
  const [settings, setSettings] = useState(() => usualSettings(learner, game));
  const change = (changed: Partial<Settings>) => setSettings({ ...settings, ...changed });
  const submit = (event: Event) => {
    event.preventDefault();
    if (isRunning) onStop();
    else onStart(settings);
  };
  return (
    <form class="fields lesson-form" onSubmit={submit}>
      <Opponent
        label={tr("Teacher", "先生")}
        first={["self", tr("Itself", "自分自身")]}
        game={game}
        value={settings.against}
        onChange={(against) => change({ against })}
      />
      <label class="field">
        {tr("Games", "試合の数")}
        <select
          value={settings.games}
          onChange={(it) => change({ games: Number(it.currentTarget.value) })}
        >
          {GAMES.map((games) => (
            <option key={games} value={games}>
              {games.toLocaleString("en")}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        {tr("Random moves", "ランダムな手")}
        <select
          value={settings.noise}
          onChange={(it) => change({ noise: Number(it.currentTarget.value) })}
        >
          <option value={0}>{tr("None", "なし")}</option>
          {NOISES.map((moves) => (
            <option key={moves} value={1 / moves}>
              {tr(`1 in ${moves}`, `${moves} 手に 1 手`)}
            </option>
          ))}
        </select>
      </label>
      <Opponent
        label={tr("Also test it against", "強さを測る、もう 1 人の相手")}
        first={["", tr("The usual one", "おまかせ")]}
        game={game}
        value={settings.second ?? ""}
        onChange={(second) => change({ second: second || undefined })}
      />
      <button class={isRunning ? undefined : "primary"}>
        <Icon name={isRunning ? "stop" : "play"} />
        {isRunning ? tr("Stop", "止める") : tr("Train", "学習させる")}
      </button>
    </form>
  );
}

interface OpponentProps {
  label: string;
  /** The value and the words of the choice that is no player. */
  first: [string, string];
  game: Game;
  value: string;
  onChange: (value: string) => void;
}

function Opponent({ label, first, game, value, onChange }: OpponentProps) {
  const choices = [
    first,
    ...bundledPlayers(game).map(({ name, about }) => [name, `${name}: ${say(about)}`]),
    ...ownPlayers(game).map((path) => [path, nameOf(path)]),
  ];
  return (
    <label class="field wide">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}
