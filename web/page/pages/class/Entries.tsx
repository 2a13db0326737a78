import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { board_shapes } from "../../../generated/core";
import { type Game, bundledPlayers } from "../../core/players";
import { say, tr } from "../../core/text";
import { go, href } from "../../shell/route";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { VarietyFields } from "../../ui/VarietyFields";
import { shapeName } from "../table/NewGame";
import { EntryList } from "./EntryList";
import { chosenFiles, droppedFiles } from "./intake";
import * as state from "./state";

export function Entries() {
  const isDragging = useDrops();
  const [isClearing, setClearing] = useState(false);
  const gathered = state.gathered.value;
  const problem = state.problem.value ?? gathered?.check?.error.value;
  const notices = (
    <>
      {state.isReading.value && <progress aria-label={tr("Reading", "読みこんでいます")} />}
      {problem && (
        <p class="notice error" role="alert">
          {state.withPlainPaths(say(problem))}
        </p>
      )}
    </>
  );
  if (!gathered) {
    return (
      <div class={`welcome stack${isDragging ? " dragging" : ""}`}>
        <Icon name="trophy" />
        <h1>{tr("A tournament for your class", "クラスの大会を開こう")}</h1>
        <p>
          {tr(
            "Drop your learners' players here: files, a folder or a zip. Each is checked, and then everyone plays everyone.",
            "みんなのプレイヤーを、ここにドロップしてください。ファイルでも、フォルダーでも、zip でもかまいません。1 つずつ調べてから、全員が全員と対戦します。",
          )}
        </p>
        <div class="row">
          <Choosers isFirst />
        </div>
        {notices}
        <button class="quiet" onClick={() => void state.handInExample()}>
          <Icon name="star" />
          {tr("Try an example class", "見本のクラスでためす")}
        </button>
        <p class="soft">
          {tr(
            "The files stay on this computer, and are forgotten when the page is closed or reloaded.",
            "ファイルはこのコンピューターの外には送られません。ページを閉じたり読みこみ直したりすると、消えます。",
          )}
        </p>
      </div>
    );
  }
  const count = gathered.entries.length;
  const remarks = state.withPlainPaths(say(gathered.remarks));
  return (
    <div class="columns">
      <section class={`card stack${isDragging ? " dragging" : ""}`}>
        <div class="row">
          <h1 class="grow">{tr(`Entries: ${count}`, `出場するプログラム: ${count} 個`)}</h1>
          <Choosers />
          <button class="quiet" onClick={() => setClearing(true)}>
            <Icon name="trash" />
            {tr("Clear", "全部消す")}
          </button>
        </div>
        {notices}
        <EntryList />
        {/* The core escapes every name that it puts into a report. */}
        {remarks && <div class="report" dangerouslySetInnerHTML={{ __html: remarks }} />}
      </section>
      <Settings />
      {isClearing && (
        <Dialog
          title={tr("Clear the class?", "全部消しますか?")}
          onClose={() => setClearing(false)}
        >
          <p>
            {tr(
              "The entries and the results leave this page. Your own files stay as they are.",
              "プログラムと結果を、このページから消します。もとのファイルは、そのまま残ります。",
            )}
          </p>
          <button
            class="primary"
            onClick={() => {
              setClearing(false);
              state.clear();
            }}
          >
            {tr("Clear the class", "消す")}
          </button>
        </Dialog>
      )}
    </div>
  );
}

/** Takes a drop anywhere, since one that missed would have the browser leave the page for the file. */
function useDrops(): boolean {
  const [isDragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop") void state.handIn(droppedFiles(event.dataTransfer));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return isDragging;
}

function Choosers({ isFirst }: { isFirst?: boolean }) {
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => folder.current?.setAttribute("webkitdirectory", ""), []);
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files?.length) void state.handIn(chosenFiles(input.files));
    input.value = "";
  };
  return (
    <>
      <button class={isFirst ? "primary" : undefined} onClick={() => files.current?.click()}>
        <Icon name="upload" />
        {isFirst
          ? tr("Choose files or a zip", "ファイルや zip を選ぶ")
          : tr("Add files", "ファイルを足す")}
      </button>
      <button onClick={() => folder.current?.click()}>
        <Icon name="folder" />
        {isFirst
          ? tr("Choose a folder", "フォルダーを選ぶ")
          : tr("Add a folder", "フォルダーを足す")}
      </button>
      <input ref={files} type="file" multiple hidden onChange={onChange} />
      <input ref={folder} type="file" hidden onChange={onChange} />
    </>
  );
}

function Settings() {
  const { game, shape, gamesPerPair, guests, variety } = state;
  const shapes = useMemo(() => JSON.parse(board_shapes()) as [string, string][], []);
  const players = state.playingEntries.value.length + state.playingGuests.value.length;
  const toggle = (name: string) => {
    const others = guests.value.filter((it) => it !== name);
    guests.value = guests.value.includes(name) ? others : [...others, name];
  };
  const start = () => {
    state.startTournament();
    go(["class", "results"]);
  };
  return (
    <aside class="card stack">
      <h2>{tr("The tournament", "大会")}</h2>
      <div class="pair">
        <label class="field">
          {tr("Game", "ゲーム")}
          <select
            value={game.value}
            onChange={(event) => state.chooseGame(event.currentTarget.value as Game)}
          >
            <option value="reversi">{tr("Reversi", "リバーシ")}</option>
            <option value="tictactoe">{tr("Tic-tac-toe", "三目ならべ")}</option>
          </select>
        </label>
        {game.value === "reversi" && (
          <label class="field">
            {tr("Board", "ボード")}
            <select value={shape.value} onChange={(it) => (shape.value = it.currentTarget.value)}>
              {shapes.map(([name]) => (
                <option key={name} value={name}>
                  {shapeName(name)}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      <label class="field">
        {tr("Games for each pair", "1 組あたりの試合の数")}
        <select
          value={gamesPerPair.value}
          onChange={(event) => (gamesPerPair.value = Number(event.currentTarget.value))}
        >
          {[2, 10, 20, 100, 1000].map((games) => (
            <option key={games} value={games}>
              {games}
            </option>
          ))}
        </select>
      </label>
      <div class="field" role="group" aria-labelledby="guests">
        <span id="guests">{tr("Add bundled players", "はじめからいるプレイヤーを入れる")}</span>
        <div class="row guests">
          {bundledPlayers(game.value).map(({ name, about }) => (
            <button
              key={name}
              title={say(about)}
              aria-pressed={guests.value.includes(name)}
              onClick={() => toggle(name)}
            >
              {guests.value.includes(name) && <Icon name="check" />}
              {name}
            </button>
          ))}
        </div>
      </div>
      <VarietyFields value={variety.value} onChange={(it) => (variety.value = it)} />
      <button class="primary" disabled={players < 2} onClick={start}>
        <Icon name="play" />
        {tr("Run the tournament", "大会をはじめる")}
      </button>
      <p class="soft">
        {players < 2
          ? tr("It takes two players or more.", "プレイヤーが 2 人以上必要です。")
          : tr(`${players} players take part.`, `${players} 人が出場します。`)}
      </p>
      {state.tournament.value && (
        <a class="button" href={href(["class", "results"])}>
          <Icon name="trophy" />
          {tr("Back to the results", "結果にもどる")}
        </a>
      )}
    </aside>
  );
}
