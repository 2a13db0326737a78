import { nameOf } from "../../core/players";
import { say, tr } from "../../core/text";
import { Icon } from "../../ui/Icon";
import type { Color, Model } from "./model";

export function SideCard({ color, model }: { color: Color; model: Model }) {
  const side = model.sides[color === "black" ? 0 : 1];
  // Players that a room watches have been given their names; any other goes by its path.
  // A review's names may be people's, from a file.
  const given = say(side.name);
  const isPath = model.mode === "play" || (model.mode === "replay" && given.endsWith(".bas"));
  const name = isPath ? nameOf(given) : given;
  const turn = side.is_thinking ? tr("thinking", "考え中") : tr("to move", "打つ番");
  const note = say(side.note) || (side.is_to_move ? turn : "");
  return (
    <div class={`side ${color}${side.is_to_move ? " to-move" : ""}${side.has_won ? " won" : ""}`}>
      <i class={`token ${color}`} role="img" aria-label={say(side.side)} />
      <div class="who">
        <b>{name || say(side.side)}</b>
        <small>
          {side.has_won && (
            <span class="winner">
              <Icon name="trophy" />
              {tr("Winner", "勝ち")}
            </span>
          )}
          {note}
        </small>
      </div>
      {side.count !== null && <span class="count">{side.count}</span>}
    </div>
  );
}
