// A player made into a whole game. It runs on a machine of its own, so the learner's slots and
// program are never touched.

import "./game.css";

import { zipSync } from "fflate";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { Machine } from "../../../generated/core";
import { files } from "../../core/files";
import { nameOf } from "../../core/players";
import { say, tr } from "../../core/text";
import { SendSlots } from "../../serial/BoardDialog";
import { href } from "../../shell/route";
import { download } from "../../ui/download";
import { Icon } from "../../ui/Icon";
import { Report, useCommand } from "../../ui/Report";
import { Pad } from "./Pad";
import { Screen } from "./Screen";
import { Session } from "./session";

/** Scratch, for sending. */
const FOLDER = "/game";

/** `SlotData` in src/commands/game.rs. */
interface Slot {
  slot: number;
  text: string;
  bytes: number[];
}

function filesOf(slots: Slot[]): [string, Uint8Array][] {
  const name = (slot: number) => `slot-${String(slot).padStart(3, "0")}.bas`;
  return slots.map(({ slot, text }) => [name(slot), new TextEncoder().encode(text)]);
}

/** `player` is a path among the learner's players, or a bundled player's name. */
export function GamePage({ player }: { player: string }) {
  const [run, start] = useCommand();
  const make = () => start("whole-game", { player });
  useEffect(make, [player]);
  const isRunning = run?.isRunning.value ?? true;
  const slots = useMemo(() => {
    const json = isRunning ? undefined : run?.report("json", "en");
    return json === undefined ? undefined : (JSON.parse(json) as { slots: Slot[] }).slots;
  }, [run, isRunning]);
  useEffect(() => {
    filesOf(slots ?? []).forEach(([name, text]) => files.write(`${FOLDER}/${name}`, text));
    return () => files.paths(`${FOLDER}/`).forEach((path) => files.remove(path));
  }, [slots]);
  const name = nameOf(player);
  return (
    <div class="machine-page game-page">
      <div class="row toolbar">
        <a class="button" href={href(files.read(player) ? ["workshop", name] : ["workshop"])}>
          <Icon name="left" />
          {tr("Workshop", "実験室")}
        </a>
        <h1>{tr(`Your game against ${name}`, `${name} と戦うゲーム`)}</h1>
      </div>
      {slots && <Toy slots={slots} />}
      <section class="card stack about" tabIndex={0} aria-label={tr("The game", "ゲーム")}>
        {isRunning && (
          <p role="status">
            {tr(
              "Making the game, and checking that it plays as your player does…",
              "ゲームを作って、プレイヤーと同じ手を打つか確かめています…",
            )}
          </p>
        )}
        {run && <Report run={run} />}
        {!isRunning && !slots && (
          <button onClick={make}>{tr("Try again", "もう一度ためす")}</button>
        )}
        {slots && (
          <>
            <button
              onClick={() =>
                download(`${name}-game.zip`, zipSync(Object.fromEntries(filesOf(slots))))
              }
            >
              <Icon name="download" />
              {tr("Download its slots", "スロットをダウンロード")}
            </button>
            <SendSlots disk={FOLDER} />
          </>
        )}
      </section>
    </div>
  );
}

function Toy({ slots }: { slots: Slot[] }) {
  const [session] = useState(
    () => new Session(Machine.of_game(JSON.stringify(slots.map((it) => it.bytes)))),
  );
  const field = useRef<HTMLTextAreaElement>(null);
  const focus = () => field.current?.focus({ preventScroll: true });
  useEffect(() => () => session.close(), []);
  const { caption, faulty_line } = session.state.value;
  return (
    <>
      <section class="computer" aria-label={tr("The computer", "コンピューター")}>
        <Screen session={session} field={field} />
        <p class={faulty_line === null ? "caption" : "caption fault"} role="status">
          {say(caption) || tr("Play with the arrows and Space.", "矢印キーと Space で遊びます。")}
        </p>
        <Pad session={session} />
      </section>
      <div class="row options">
        <button onClick={() => (session.run(), focus())}>
          <Icon name="restart" />
          {tr("Start again", "はじめから")}
        </button>
        <select
          aria-label={tr("Speed", "速さ")}
          onChange={({ currentTarget }) => session.act((it) => it.set_speed(currentTarget.value))}
        >
          <option value="max">{tr("Top speed", "全速力")}</option>
          <option value="1">{tr("A real board's speed", "本物のマシンの速さ")}</option>
        </select>
      </div>
    </>
  );
}
