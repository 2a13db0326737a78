// What the course asks before it gives the answer away or replaces a file.

import { reset_lesson } from "../../../generated/core";
import { files, PROGRESS_FILE } from "../../core/files";
import { type Message, say, tr } from "../../core/text";
import { Dialog } from "../../ui/Dialog";
import { toast } from "../../ui/Toasts";
import type { Lesson } from "./lessons";
import { Listing } from "./Prose";

interface Props {
  onYes: () => void;
  onClose: () => void;
}

export function SolutionQuestion({ onYes, onClose }: Props) {
  return (
    <Dialog title={tr("See the solution?", "答えを見ますか?")} onClose={onClose}>
      <p>
        {tr(
          "It is more fun to find it yourself, so try the hints first. Your own work stays as it is.",
          "自分で見つけるほうが楽しいので、まずヒントを見てみましょう。答えを見ても、作ったものはそのまま残ります。",
        )}
      </p>
      <div class="row">
        <button class="primary" onClick={onClose}>
          {tr("Keep trying", "もう少し考える")}
        </button>
        <button onClick={onYes}>{tr("Show it", "答えを見る")}</button>
      </div>
    </Dialog>
  );
}

/** `onYes` is called once the file has been replaced, by the starter or by earlier work. */
export function ResetQuestion({ lesson, onYes, onClose }: Props & { lesson: Lesson }) {
  const start = `${lesson.path}.old`;
  const numberOf = (path: string) => Number(path.slice(start.length));
  const kept = files.paths(start).sort((a, b) => numberOf(b) - numberOf(a));
  const replace = (earlier?: string) => {
    const contents = earlier === undefined ? undefined : files.read(earlier);
    reset_lesson(String(lesson.lesson));
    if (contents) files.write(lesson.path, contents);
    toast(
      tr(
        "What you had is kept under Start again.",
        "前の中身は「はじめからやり直す」の中に残してあります。",
      ),
    );
    onYes();
  };
  return (
    <Dialog title={tr("Start this lesson again?", "はじめからやり直しますか?")} onClose={onClose}>
      <p>
        {tr(
          "Nothing is lost: what you have now is kept, and you can bring it back from here.",
          "いまの中身は残しておくので、あとでここから元にもどせます。",
        )}
      </p>
      <div class="row">
        <button class="primary" onClick={() => replace()}>
          {tr("Yes, start again", "やり直す")}
        </button>
        <button onClick={onClose}>{tr("Cancel", "やめる")}</button>
      </div>
      {kept.map((path) => (
        <details key={path}>
          <summary>{tr(`Earlier work ${numberOf(path)}`, `前の中身 ${numberOf(path)}`)}</summary>
          <Listing text={new TextDecoder().decode(files.read(path))} />
          <button onClick={() => replace(path)}>{tr("Bring this back", "これにもどす")}</button>
        </details>
      ))}
    </Dialog>
  );
}

/** An imported folder may hold progress that cannot be read, and the page has no file manager. */
export function DamagedProgress({ error }: { error: Message }) {
  const setAside = () => {
    const copies = files.paths(`${PROGRESS_FILE}.old`).length;
    files.write(`${PROGRESS_FILE}.old${copies + 1}`, files.read(PROGRESS_FILE) ?? new Uint8Array());
    files.remove(PROGRESS_FILE);
  };
  return (
    <div class="stack" style="align-items:start">
      <p class="notice error" role="alert">
        {say(error)}
      </p>
      <button onClick={setAside}>{tr("Set that file aside", "このファイルをよけておく")}</button>
    </div>
  );
}
