// Where a link arrives. Nothing of the visitor's is touched until they choose, and then only added to.

import "./sharing.css";

import { useEffect, useMemo } from "preact/hooks";

import { read_link } from "../../generated/core";
import { LINKED_FOLDER, files } from "../core/files";
import { freePlayerPath, gameOf, nameOf } from "../core/players";
import { type Message, messageOf, say, tr } from "../core/text";
import { go, href, redirect, route } from "../shell/route";
import { Icon } from "../ui/Icon";

interface Listing {
  kind: "program" | "player";
  name: string;
  file: number[];
  text: string;
}

type Contents =
  | Listing
  | { kind: "board"; board: string }
  | { kind: "game"; board: string; record: string }
  | { kind: "error"; error: Message };

export function readLink(link: string): Contents {
  try {
    return JSON.parse(read_link(link)) as Contents;
  } catch (error) {
    return { kind: "error", error: messageOf(error) };
  }
}

export function LinkPage() {
  const contents = useMemo(() => readLink(location.href), [route.value]);
  useEffect(() => {
    if (contents.kind === "board") redirect(["table", "edit"], { board: contents.board });
    if (contents.kind === "game") {
      redirect(["table", "replay"], { board: contents.board, record: contents.record });
    }
  }, [contents]);
  if (contents.kind === "board" || contents.kind === "game") return null;
  return (
    <div class="link-page card stack">
      {contents.kind === "error" ? (
        <>
          <h1>{tr("This link cannot be opened", "このリンクは開けません")}</h1>
          <p class="notice error" role="alert">
            {say(contents.error)}
          </p>
          <a href={href(["machine"])}>{tr("Go to the machine", "マシンへ行く")}</a>
        </>
      ) : (
        <Received listing={contents} />
      )}
    </div>
  );
}

function Received({ listing: { kind, name, file, text } }: { listing: Listing }) {
  const ownPath = () => freePlayerPath(name || kind);
  const written = (path: string) => {
    files.write(path, new Uint8Array(file));
    return path;
  };
  const borrowed = () => written(`${LINKED_FOLDER}${nameOf(ownPath())}.bas`);
  const challenge = () => {
    const white = borrowed();
    go(["table"], { black: "human", white, game: gameOf(white) });
  };
  return (
    <>
      <h1>
        {kind === "player"
          ? tr(`${name} challenges you`, `${name} が勝負を待っています`)
          : tr("Somebody has sent you a program", "プログラムが届きました")}
      </h1>
      <pre tabIndex={0}>{text}</pre>
      {kind === "player" ? (
        <div class="row">
          <button class="primary" onClick={challenge}>
            <Icon name="play" />
            {tr("Play against it", "対戦する")}
          </button>
          <button onClick={() => go(["workshop", nameOf(written(ownPath()))])}>
            <Icon name="plus" />
            {tr("Add it to my workshop", "実験室に入れる")}
          </button>
        </div>
      ) : (
        <div class="row">
          <button class="primary" onClick={() => go(["machine"], { open: borrowed() })}>
            <Icon name="play" />
            {tr("Open it on the machine", "マシンで開く")}
          </button>
        </div>
      )}
      <p class="soft">{tr("Your own programs are kept.", "自分のプログラムは消えません。")}</p>
    </>
  );
}
