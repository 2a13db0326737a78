// The dialogs for opening and saving programs.

import { useState } from "preact/hooks";

import { bundled_programs, saved_path, saved_programs } from "../../../generated/core";
import { files, filesVersion } from "../../core/files";
import { type Message, messageOf, say, tr } from "../../core/text";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { toast } from "../../ui/Toasts";
import type { Session } from "./session";

interface Bundled {
  name: string;
  about: Message;
  is_player: boolean;
}

interface Saved {
  path: string;
  name: string;
  is_slot: boolean;
  first_line: string;
}

interface Props {
  session: Session;
  onClose: () => void;
}

/** Far more than the core reads, which refuses the file itself. */
const MOST_BYTES = 2 << 20;

export async function openFile(session: Session, file: File): Promise<void> {
  try {
    const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
    session.act((machine) => machine.open_bytes(bytes));
  } catch {
    toast(
      tr(`${file.name} cannot be read as a file.`, `${file.name} はファイルとして読めません。`),
    );
  }
}

function savedPrograms(): Saved[] {
  void filesVersion.value;
  return JSON.parse(saved_programs()) as Saved[];
}

function titleOf({ name, is_slot }: Saved): string {
  return is_slot ? tr(`Slot ${name}`, `スロット ${name}`) : name;
}

export function OpenDialog({ session, onClose }: Props) {
  const [doomed, setDoomed] = useState<string>();
  const bundled = JSON.parse(bundled_programs()) as Bundled[];
  const saved = savedPrograms();
  const choice = (path: string, title: string, about: string) => (
    <button class="choice" onClick={() => (session.act((it) => it.open(path)), onClose())}>
      <b>{title}</b> <span>{about}</span>
    </button>
  );
  const list = (arePlayers: boolean) => (
    <ul class="shelf">
      {bundled
        .filter((it) => it.is_player === arePlayers)
        .map(({ name, about }) => (
          <li key={name}>{choice(name, name.replace("players/", ""), say(about))}</li>
        ))}
    </ul>
  );
  return (
    <Dialog title={tr("Open a program", "プログラムを開く")} onClose={onClose}>
      <h3>{tr("Games and examples", "ゲームと見本")}</h3>
      {list(false)}
      <details>
        <summary>{tr("Players, to read", "プレイヤーの中身を読む")}</summary>
        {list(true)}
      </details>
      {saved.length > 0 && <h3>{tr("Your programs", "保存したプログラム")}</h3>}
      <ul class="shelf">
        {saved.map((it) => (
          <li key={it.path}>
            {choice(it.path, titleOf(it), it.first_line)}
            <button
              class={doomed === it.path ? "" : "quiet"}
              aria-label={
                doomed === it.path
                  ? undefined
                  : tr(`Delete ${titleOf(it)}`, `${titleOf(it)} を消す`)
              }
              onClick={() => (doomed === it.path ? files.remove(it.path) : setDoomed(it.path))}
            >
              <Icon name="trash" />
              {doomed === it.path && tr("Really delete", "本当に消す")}
            </button>
          </li>
        ))}
      </ul>
      <label class="field">
        {tr("A file, or drop one on the page", "ファイルから (ページにドロップしても開けます)")}
        <input
          type="file"
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file) void openFile(session, file).then(onClose);
          }}
        />
      </label>
    </Dialog>
  );
}

export function SaveDialog({ session, onClose, onDownload }: Props & { onDownload: () => void }) {
  const saved = savedPrograms();
  const [name, setName] = useState(() => {
    let slot = 0;
    while (saved.some((it) => it.name === String(slot))) slot++;
    return String(slot);
  });
  const [error, setError] = useState<Message>();
  const taken = saved.find((it) => it.path === saved_path(name));
  const save = (event: Event) => {
    event.preventDefault();
    session.act((machine) => {
      try {
        machine.save_as(name);
        toast(tr("Saved.", "保存しました。"));
        onClose();
      } catch (thrown) {
        setError(messageOf(thrown));
      }
    });
  };
  return (
    <Dialog title={tr("Save a copy", "コピーを保存")} onClose={onClose}>
      <p class="soft">
        {tr(
          "Your program is always kept in this browser. Save a copy to come back to later.",
          "いまのプログラムは、いつもこのブラウザーに残っています。コピーを保存すると、あとで開けます。",
        )}
      </p>
      <form class="row save" onSubmit={save}>
        <label class="field grow">
          {tr("A slot's number, or a name", "スロットの番号か、名前")}
          <input
            required
            autofocus
            value={name}
            onInput={(it) => setName(it.currentTarget.value)}
          />
        </label>
        <button class="primary">{taken ? tr("Replace", "上書きする") : tr("Save", "保存")}</button>
      </form>
      {taken && (
        <p class="notice">
          {titleOf(taken)}: <code>{taken.first_line}</code>
        </p>
      )}
      {error && (
        <p class="notice error" role="alert">
          {say(error)}
        </p>
      )}
      <button onClick={onDownload}>
        <Icon name="download" />
        {tr("Download as a file", "ファイルとしてダウンロード")}
      </button>
    </Dialog>
  );
}
