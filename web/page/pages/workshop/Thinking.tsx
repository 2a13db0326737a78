// A player's scores and search tree, on a board that the user plays on.

import { useEffect, useRef, useState } from "preact/hooks";

import { workshop_board } from "../../../generated/core";
import { type Message, say, tr } from "../../core/text";
import { redirect, route } from "../../shell/route";
import { Board, type BoardView } from "../../ui/Board";
import { Icon } from "../../ui/Icon";
import { PlayerSelect } from "../../ui/PlayerSelect";
import { Report, useCommand } from "../../ui/Report";
import { type ToolProps, addressWith, versionOf } from "./tool";

interface Shown {
  board: BoardView & { legal: string[]; marks: [string, string][] };
  record: string;
  squares: string[];
  status: Message;
  is_over: boolean;
}

/** An edit is tried once typing has paused for this long. */
const PAUSE_MILLISECONDS = 700;

export function Thinking({ path, game, isShown }: ToolProps) {
  const { query } = route.value;
  const player = query.get("player") ?? path;
  const boardWith = (explained?: string) =>
    JSON.parse(workshop_board(game, query.get("moves")?.match(/../g) ?? [], explained)) as Shown;
  const { record, squares, status, is_over } = boardWith();
  const [run, start] = useCommand();
  const question = `${player}\n${record}`;
  const [asked, setAsked] = useState<string>();
  const explain = () => {
    if (is_over) return;
    start("explain", { player, game, moves: record || undefined });
    setAsked(question);
  };

  const version = versionOf(player);
  const tried = useRef({ question: "", version });
  useEffect(() => {
    const isSameQuestion = tried.current.question === question;
    if (!isShown || (isSameQuestion && tried.current.version === version)) return;
    const tryIt = () => {
      tried.current = { question, version };
      explain();
    };
    const timer = setTimeout(tryIt, isSameQuestion ? PAUSE_MILLISECONDS : 0);
    return () => clearTimeout(timer);
  }, [question, version, isShown]);

  const current = asked === question ? run : undefined;
  const { board } = boardWith(current?.isRunning.value ? undefined : current?.report("json", "en"));
  const chosen = board.marks[0]?.[0];
  const show = (squares: string[]) => redirect(...addressWith({ moves: squares.join("") }));
  const lookAt = (other: string) =>
    redirect(...addressWith({ player: other === path ? "" : other }));
  const steps = [
    { icon: "first", label: tr("Back to the start", "はじめにもどす"), left: [] },
    { icon: "left", label: tr("Take a move back", "1 手もどす"), left: squares.slice(0, -1) },
  ] as const;
  return (
    <div class="thinking">
      <form class="stack" onSubmit={(event) => (event.preventDefault(), explain())}>
        <PlayerSelect
          label={tr("Whose scores", "だれの点数を見る？")}
          game={game}
          value={player}
          onChange={lookAt}
        />
      </form>
      <div class="stack position">
        <Board
          board={board}
          numbered
          onSquare={(square) => board.legal.includes(square) && show([...squares, square])}
        />
        <div class="row">
          {steps.map(({ icon, label, left }) => (
            <button
              key={icon}
              aria-label={label}
              title={label}
              disabled={squares.length === 0}
              onClick={() => show([...left])}
            >
              <Icon name={icon} />
            </button>
          ))}
          {/* It is never disabled while the player thinks, since that would drop the focus. */}
          <button
            class="grow"
            disabled={is_over}
            onClick={() => chosen && show([...squares, chosen])}
          >
            <Icon name="star" />
            {tr("Play its move", "★ の手を打つ")}
          </button>
        </div>
        <p class="soft">
          <b role="status">{say(status)}</b>
          <br />
          {tr(
            "Play on the board to see another position.",
            "ボードに打つと、別の局面を見られます。",
          )}
        </p>
      </div>
      <div class="stack">
        {current && <Report run={current} />}
        {player.endsWith(".bas") && (
          <p class="soft aside">
            {tr(
              "A listing's scores are what it prints with PRINT S,V. Only a bundled player that looks ahead can show its search tree.",
              "プログラムの点数は、PRINT S,V で表示した数です。先読みの木は、はじめからいる、先読みをするプレイヤーでだけ見られます。",
            )}{" "}
            <button onClick={() => lookAt(game === "reversi" ? "alphabeta" : "perfect")}>
              {tr("See a search tree", "先読みの木を見る")}
            </button>
          </p>
        )}
      </div>
    </div>
  );
}
