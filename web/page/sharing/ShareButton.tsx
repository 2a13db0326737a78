import "./sharing.css";

import { useState } from "preact/hooks";
import { encode } from "uqr";

import { ichigojam_web_link, onefivecrowd_link, write_link } from "../../generated/core";
import { files } from "../core/files";
import { nameOf } from "../core/players";
import { messageOf, say, tr } from "../core/text";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { toast } from "../ui/Toasts";

/** What a link can hold. A listing is given as its file's path. */
export type Shared =
  | { kind: "program" | "player"; path: string }
  | { kind: "board"; board: string }
  | { kind: "game"; board: string; record: string };

type Destination = "sanmoku" | "IchigoJam web" | "OneFiveCrowd";

/** The most bytes that the largest QR code holds. */
const LONGEST_QR_CODE = 2953;

export function ShareButton({ shared }: { shared: Shared }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>
        <Icon name="share" />
        {tr("Share", "送る")}
      </button>
      {isOpen && <ShareDialog shared={shared} onClose={() => setOpen(false)} />}
    </>
  );
}

function linkTo(shared: Shared, destination: Destination): string {
  const here = location.href.replace(/#.*/s, "");
  if (!("path" in shared)) {
    const record = new TextEncoder().encode("record" in shared ? shared.record : "");
    return here + write_link(shared.kind, shared.board, record);
  }
  const file = files.read(shared.path) ?? new Uint8Array();
  if (destination === "IchigoJam web") return ichigojam_web_link(file);
  if (destination === "OneFiveCrowd") return onefivecrowd_link(file);
  return here + write_link(shared.kind, shared.kind === "player" ? nameOf(shared.path) : "", file);
}

function ShareDialog({ shared, onClose }: { shared: Shared; onClose: () => void }) {
  const [destination, setDestination] = useState<Destination>("sanmoku");
  const title = {
    program: tr("Share this program", "このプログラムを送る"),
    player: tr("Challenge a friend", "友だちと勝負する"),
    board: tr("Share this board", "このボードを送る"),
    game: tr("Share this game", "この試合を送る"),
  }[shared.kind];
  let content;
  try {
    content = <Link link={linkTo(shared, destination)} />;
  } catch (error) {
    content = <p class="notice error">{say(messageOf(error))}</p>;
  }
  return (
    <Dialog title={title} onClose={onClose}>
      {shared.kind === "program" && (
        <div class="row" role="group" aria-label={tr("Where it opens", "開く場所")}>
          {(["sanmoku", "IchigoJam web", "OneFiveCrowd"] as const).map((it) => (
            <button key={it} aria-pressed={it === destination} onClick={() => setDestination(it)}>
              {it}
            </button>
          ))}
        </div>
      )}
      {content}
    </Dialog>
  );
}

function Link({ link }: { link: string }) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      toast(tr("The link is copied.", "リンクをコピーしました。"));
    } catch {
      toast(
        tr("Select the link and copy it by hand.", "リンクを選んで、自分でコピーしてください。"),
      );
    }
  };
  return (
    <>
      {link.length <= LONGEST_QR_CODE ? (
        <QrCode text={link} />
      ) : (
        <p class="notice">
          {tr(
            "This is too long for a QR code, but the link works.",
            "長すぎて QR コードにはできませんが、リンクは使えます。",
          )}
        </p>
      )}
      <div class="row">
        <input
          class="grow"
          readOnly
          value={link}
          aria-label={tr("Link", "リンク")}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button class="primary" onClick={() => void copy()}>
          <Icon name="copy" />
          {tr("Copy", "コピー")}
        </button>
      </div>
      <p class="soft">
        {link.startsWith("file:")
          ? tr(
              "This page is a file on your computer. Your friend pastes the link into “Open a link” in their own sanmoku.",
              "このページは、あなたのコンピューターの中のファイルです。受け取った人は、自分の sanmoku の「リンクを開く」にはりつけます。",
            )
          : tr(
              "Everything is inside the link. Nothing is uploaded.",
              "中身は全部リンクの中に入っています。どこにもアップロードしません。",
            )}
      </p>
    </>
  );
}

function QrCode({ text }: { text: string }) {
  const { size, data } = encode(text, { ecc: "L", border: 4 });
  const dots = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg
      class="qr-code"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={tr("QR code", "QR コード")}
    >
      <path d={dots.join("")} shape-rendering="crispEdges" />
    </svg>
  );
}
