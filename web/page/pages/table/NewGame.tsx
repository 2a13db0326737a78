import { useMemo, useState } from "preact/hooks";

import { board_shapes } from "../../../generated/core";
import { type Game, bundledPlayers, ownPlayers } from "../../core/players";
import { tr } from "../../core/text";
import { Board } from "../../ui/Board";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { PlayerSelect } from "../../ui/PlayerSelect";

export interface Choice {
  game: Game;
  /** A shape's name, or a board written out. */
  board: string;
  players: [black: string, white: string];
}

interface Props {
  initial: Choice;
  onStart: (query: Record<string, string>) => void;
  onClose: () => void;
}

const PERSON = "human";
/** The master and its gentle levels, the weakest first. */
const LEVELS = ["beginner", "amateur", "veteran", "master"];
/** Random first moves, without which two players would repeat one game for ever. */
export const USUAL_OPENING: Record<Game, number> = { reversi: 4, tictactoe: 1 };

export function shapeName(name: string): string {
  const names: Record<string, string> = {
    standard: "8×8",
    cross: tr("Cross", "十字"),
    manji: tr("Manji", "まんじ"),
    outside: tr("Outside", "外側"),
    ring: tr("Ring", "輪"),
    windmill: tr("Windmill", "風車"),
    x: "X",
  };
  return names[name] ?? name.replace("x", "×");
}

export function NewGame({ initial, onStart, onClose }: Props) {
  const [{ game, board, players }, setChoice] = useState(initial);
  const [black, white] = players;
  const change = (part: Partial<Choice>) => setChoice((choice) => ({ ...choice, ...part }));
  const shapes = useMemo(() => {
    const all = JSON.parse(board_shapes()) as [name: string, position: string][];
    all.sort(([a], [b]) => Number(b === "standard") - Number(a === "standard"));
    const named = all.map(([name, position]) => ({ name, position, label: shapeName(name) }));
    const isOwn = initial.game === "reversi" && !all.some(([name]) => name === initial.board);
    const own = { name: initial.board, position: initial.board, label: tr("This one", "今の形") };
    return isOwn ? [...named, own] : named;
  }, []);
  const chooseGame = (next: Game) => {
    if (next === game) return;
    const able = [PERSON, ...ownPlayers(next), ...bundledPlayers(next).map((it) => it.name)];
    const kept = (player: string) => (able.includes(player) ? player : "random");
    const board = next === "reversi" ? "standard" : "tictactoe";
    change({ game: next, board, players: [kept(black), kept(white)] });
  };
  const games: [Game, string][] = [
    ["reversi", tr("Reversi", "リバーシ")],
    ["tictactoe", tr("Tic-tac-toe", "三目ならべ")],
  ];
  const isReversi = game === "reversi";
  return (
    <Dialog title={tr("New game", "新しい試合")} onClose={onClose}>
      <div class="new-game stack">
        <div class="games" role="group" aria-label={tr("Game", "ゲーム")}>
          {games.map(([key, label]) => (
            <button key={key} aria-pressed={key === game} onClick={() => chooseGame(key)}>
              {label}
            </button>
          ))}
        </div>
        {isReversi && (
          <div class="shapes" role="group" aria-label={tr("Board", "ボード")}>
            {shapes.map(({ name, position, label }) => (
              <button
                key={name}
                aria-pressed={name === board}
                onClick={() => change({ board: name })}
              >
                <div aria-hidden="true">
                  <Board board={{ position }} />
                </div>
                {label}
              </button>
            ))}
          </div>
        )}
        {isReversi && (
          <div class="levels" role="group" aria-label={tr("Your opponent", "対戦する相手")}>
            {LEVELS.map((name, index) => (
              <button
                key={name}
                aria-pressed={players.includes(PERSON) && players.includes(name)}
                onClick={() =>
                  change({
                    players: white === PERSON && black !== PERSON ? [name, PERSON] : [PERSON, name],
                  })
                }
              >
                <span role="img" aria-label={tr(`Level ${index + 1}`, `レベル ${index + 1}`)}>
                  {"★".repeat(index + 1)}
                </span>
                {name}
                <small>
                  {
                    [
                      tr("easy", "やさしい"),
                      tr("fair", "ふつう"),
                      tr("hard", "強い"),
                      tr("hardest", "最強"),
                    ][index]
                  }
                </small>
              </button>
            ))}
          </div>
        )}
        <div class="seats">
          <PlayerSelect
            label={isReversi ? tr("Black (starts)", "黒 (先手)") : tr("X (starts)", "X (先手)")}
            game={game}
            value={black}
            onChange={(player) => change({ players: [player, white] })}
            withPerson
          />
          <button
            aria-label={tr("Swap who starts", "先手と後手を入れかえる")}
            onClick={() => change({ players: [white, black] })}
          >
            <Icon name="swap" />
          </button>
          <PlayerSelect
            label={isReversi ? tr("White", "白 (後手)") : tr("O", "O (後手)")}
            game={game}
            value={white}
            onChange={(player) => change({ players: [black, player] })}
            withPerson
          />
        </div>
        <div class="row">
          <button class="primary grow" onClick={() => onStart({ black, white, board })}>
            <Icon name="play" />
            {tr("Start", "はじめる")}
          </button>
          {!players.includes(PERSON) && (
            <button
              class="grow"
              onClick={() =>
                onStart({ black, white, board, opening: String(USUAL_OPENING[game]), watch: "1" })
              }
            >
              <Icon name="fullscreen" />
              {tr("Show on a projector", "大きな画面で見る")}
            </button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
