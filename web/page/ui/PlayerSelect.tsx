import { type Game, bundledPlayers, nameOf, ownPlayers } from "../core/players";
import { say, tr } from "../core/text";

interface Props {
  label: string;
  game: Game;
  /** A player's name as a request takes it. */
  value: string;
  onChange: (player: string) => void;
  /** Whether `human` is on offer. */
  withPerson?: boolean;
}

export function PlayerSelect({ label, game, value, onChange, withPerson }: Props) {
  const own = ownPlayers(game);
  const bundled = bundledPlayers(game);
  const isListed =
    value === "human" || own.includes(value) || bundled.some((it) => it.name === value);
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {withPerson && <option value="human">{tr("A person", "人")}</option>}
        {!isListed && <option value={value}>{nameOf(value)}</option>}
        {own.length > 0 && (
          <optgroup label={tr("Your players", "自分のプレイヤー")}>
            {own.map((path) => (
              <option key={path} value={path}>
                {nameOf(path)}
              </option>
            ))}
          </optgroup>
        )}
        <optgroup label={tr("Bundled players", "はじめからいるプレイヤー")}>
          {bundled.map(({ name, about }) => (
            <option key={name} value={name}>
              {name}: {say(about)}
            </option>
          ))}
        </optgroup>
      </select>
    </label>
  );
}
