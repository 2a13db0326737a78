// The ways to a new player: a starter, a bundled listing, a lesson's answer or a file.

import { useRef, useState } from "preact/hooks";

import { editor_text, workshop_board, workshop_templates } from "../../../generated/core";
import { writeText } from "../../core/files";
import { type Game, freePlayerPath, nameOf } from "../../core/players";
import { type Message, messageOf, say, tr } from "../../core/text";
import { go } from "../../shell/route";
import { Board, type BoardView } from "../../ui/Board";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { toast } from "../../ui/Toasts";
import { trainingAddress } from "./training/learners";

interface Template {
  name: string;
  about: Message;
  text: string;
}

interface Templates {
  starter: string;
  twins: Template[];
  answers: Template[];
}

const GAMES: Game[] = ["reversi", "tictactoe"];

/** A few moves of each game, for its picture. */
const PICTURES = {
  reversi: ["f5", "d6", "c3", "d3", "c4", "f4", "f6", "f3", "e6", "e7"],
  tictactoe: ["b2", "a1", "c1", "a3", "a2"],
};

export function gameName(game: Game): string {
  return game === "reversi" ? tr("Reversi", "リバーシ") : tr("Tic-tac-toe", "三目ならべ");
}

function templates(game: Game): Templates {
  return JSON.parse(workshop_templates(game)) as Templates;
}

function add(name: string, text: string): void {
  const path = freePlayerPath(name);
  writeText(path, text);
  go(["workshop", nameOf(path)]);
}

function addStarter(game: Game): void {
  add(`my-${game}`, templates(game).starter);
}

export function Welcome({ onMore }: { onMore: () => void }) {
  return (
    <div class="welcome">
      <h1>{tr("Make a player of your own", "自分のプレイヤーを作ろう")}</h1>
      <p class="soft">
        {tr(
          "Start with a few lines that already play. Change them, see how your player thinks, and find out whether it got stronger.",
          "はじめから動く、短いプログラムを用意しました。書きかえて、考え方を見て、強くなったかを確かめましょう。",
        )}
      </p>
      <div class="starters">
        {GAMES.map((game) => {
          const { board } = JSON.parse(workshop_board(game, PICTURES[game])) as {
            board: BoardView;
          };
          return (
            <div key={game} class="card stack">
              <div aria-hidden="true">
                <Board board={{ position: board.position }} />
              </div>
              <button class="primary" onClick={() => addStarter(game)}>
                {game === "reversi"
                  ? tr("Start a reversi player", "リバーシで始める")
                  : tr("Start a tic-tac-toe player", "三目ならべで始める")}
              </button>
            </div>
          );
        })}
      </div>
      <div class="row">
        <a class="button" href={trainingAddress()}>
          <Icon name="star" />
          {tr("Train a player that learns", "学習するプレイヤーを育てる")}
        </a>
        <button onClick={onMore}>
          <Icon name="copy" />
          {tr("Start from another player", "ほかのプレイヤーをもとにする")}
        </button>
        <OpenFile />
      </div>
    </div>
  );
}

export function NewPlayer({ onClose }: { onClose: () => void }) {
  const [game, setGame] = useState<Game>("reversi");
  const { twins, answers } = templates(game);
  const groups = [
    { title: tr("A copy of a bundled player", "はじめからいるプレイヤーのコピー"), all: twins },
    { title: tr("A lesson's answer", "レッスンの答え"), all: answers },
  ];
  return (
    <Dialog title={tr("A new player", "新しいプレイヤー")} onClose={onClose}>
      <div class="row" role="group" aria-label={tr("Game", "ゲーム")}>
        {GAMES.map((it) => (
          <button key={it} class="grow" aria-pressed={it === game} onClick={() => setGame(it)}>
            {gameName(it)}
          </button>
        ))}
      </div>
      <div class="row">
        <button class="primary grow" onClick={() => (addStarter(game), onClose())}>
          <Icon name="plus" />
          {tr("A small starter", "短いプログラムから始める")}
        </button>
        <OpenFile onOpened={onClose} />
      </div>
      {groups.map(({ title, all }) => (
        <section key={title}>
          <h3>{title}</h3>
          <div class="templates">
            {all.map(({ name, about, text }) => (
              <button key={name} onClick={() => (add(`my-${name}`, text), onClose())}>
                {name} <small>{say(about)}</small>
              </button>
            ))}
          </div>
        </section>
      ))}
    </Dialog>
  );
}

/** Far more than the core reads, which refuses the start of a larger file as it would the whole. */
const MOST_BYTES_READ = 64 << 20;

function OpenFile({ onOpened }: { onOpened?: () => void }) {
  const input = useRef<HTMLInputElement>(null);
  const open = async (chosen: File[]) => {
    for (const file of chosen) {
      try {
        const bytes = new Uint8Array(await file.slice(0, MOST_BYTES_READ).arrayBuffer());
        add(nameOf(file.name), editor_text(bytes));
      } catch (error) {
        toast(`${file.name}: ${say(messageOf(error))}`);
      }
    }
    onOpened?.();
  };
  return (
    <>
      <button onClick={() => input.current?.click()}>
        <Icon name="folder" />
        {tr("Open a file", "ファイルを開く")}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          void open([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </>
  );
}
