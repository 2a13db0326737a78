// Opening a file of games, or pasting one, and picking a game to review.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { GameFile } from "../../../generated/core";
import { type Message, messageOf, say, tr } from "../../core/text";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";

interface Props {
  onOpen: (query: Record<string, string>) => void;
  onClose: () => void;
}

interface Row {
  number: number;
  black: string | null;
  white: string | null;
  date: string | null;
  event: string | null;
  result: Message;
}

/** One byte more than the core reads, so that it can refuse a larger file in its own words. */
const MOST_BYTES = (64 << 20) + 1;
const NOTHING = new Uint8Array();

async function bytesOf(file: File | undefined): Promise<Uint8Array> {
  return file ? new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()) : NOTHING;
}

export function OpenGame({ onOpen, onClose }: Props) {
  const [games, setGames] = useState<GameFile>();
  const [error, setError] = useState<Message>();
  const [text, setText] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  useEffect(() => () => games?.free(), [games]);

  const attempt = async (step: () => void | Promise<void>) => {
    setError(undefined);
    try {
      await step();
    } catch (thrown) {
      setError(thrown instanceof DOMException ? UNREADABLE : messageOf(thrown));
    }
  };
  const pick = (file: GameFile, number: number) =>
    onOpen(JSON.parse(file.address(number)) as Record<string, string>);
  const read = (bytes: Uint8Array, players: Uint8Array = NOTHING, events: Uint8Array = NOTHING) => {
    const file = new GameFile(bytes, players, events);
    if (file.count() > 1) return setGames(file);
    try {
      pick(file, 1);
    } finally {
      file.free();
    }
  };
  const readFiles = (files: File[]) =>
    attempt(async () => {
      const names = [/\.jou$/i, /\.trn$/i].map((it) => files.find(({ name }) => it.test(name)));
      const main = files.find((it) => !names.includes(it)) ?? files[0];
      if (main) read(await bytesOf(main), await bytesOf(names[0]), await bytesOf(names[1]));
    });

  return (
    <Dialog title={tr("Open a game", "記録を開く")} onClose={onClose}>
      <div
        class="open-game stack"
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          if (!event.dataTransfer?.files.length) return;
          event.preventDefault();
          event.stopPropagation();
          void readFiles([...event.dataTransfer.files]);
        }}
      >
        {error && (
          <p class="notice error" role="alert">
            {say(error)}
          </p>
        )}
        {games ? (
          <Games
            games={games}
            onPick={(number) => void attempt(() => pick(games, number))}
            onBack={() => (setGames(undefined), setError(undefined))}
          />
        ) : (
          <>
            <button onClick={() => picker.current?.click()}>
              <Icon name="folder" />
              {tr("Choose a file", "ファイルを選ぶ")}
            </button>
            <input
              ref={picker}
              type="file"
              multiple
              hidden
              onChange={({ currentTarget }) => {
                void readFiles([...(currentTarget.files ?? [])]);
                currentTarget.value = "";
              }}
            />
            <small class="soft">
              {tr(
                "It may hold plain moves, PGN, GGF, SGF, JSON or WTHOR. For WTHOR's names, choose WTHOR.JOU and WTHOR.TRN with it.",
                "手の記録、PGN、GGF、SGF、JSON、WTHOR を読めます。WTHOR で名前を出すには、WTHOR.JOU と WTHOR.TRN もいっしょに選んでください。",
              )}
            </small>
            <label class="field">
              {tr("Or paste the game here", "または、ここに記録をはりつけます")}
              <textarea
                rows={4}
                placeholder="f5 d6 c3 d3 c4 …"
                spellcheck={false}
                autocapitalize="off"
                value={text}
                onInput={(event) => setText(event.currentTarget.value)}
              />
            </label>
            <button
              class="primary"
              disabled={text.trim() === ""}
              onClick={() => void attempt(() => read(new TextEncoder().encode(text)))}
            >
              <Icon name="search" />
              {tr("Review it", "ふり返る")}
            </button>
          </>
        )}
      </div>
    </Dialog>
  );
}

const UNREADABLE: Message = {
  english: "The browser could not read that. Choose a file, not a folder.",
  japanese: "読みこめませんでした。フォルダーではなく、ファイルを選んでください。",
};

function Games(props: { games: GameFile; onPick: (number: number) => void; onBack: () => void }) {
  const [search, setSearch] = useState("");
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), []);
  const { count, rows } = useMemo(
    () => JSON.parse(props.games.find(search)) as { count: number; rows: Row[] },
    [props.games, search],
  );
  return (
    <>
      <label class="field">
        {tr("Find a name, a date or a game's number", "名前、日付、試合の番号でさがす")}
        <input
          ref={field}
          type="search"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </label>
      <small class="soft" role="status">
        {count > rows.length
          ? tr(
              `The first ${rows.length} of ${count} games`,
              `${count} 試合のうち、はじめの ${rows.length} 試合`,
            )
          : tr(`Games: ${count}`, `${count} 試合`)}
      </small>
      <ul class="games">
        {rows.map(({ number, black, white, date, event, result }) => (
          <li key={number}>
            <button onClick={() => props.onPick(number)}>
              <small>{number}</small>
              <span>
                {(black ?? white) && (
                  <b>
                    {tr(`${black ?? "?"} v ${white ?? "?"}`, `${black ?? "?"} 対 ${white ?? "?"}`)}
                  </b>
                )}
                <small>{[say(result), event, date].filter(Boolean).join(" · ")}</small>
              </span>
            </button>
          </li>
        ))}
      </ul>
      <button onClick={props.onBack}>
        <Icon name="left" />
        {tr("Another file", "ほかのファイル")}
      </button>
    </>
  );
}
