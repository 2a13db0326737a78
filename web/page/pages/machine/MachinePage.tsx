import "./machine.css";

import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { files } from "../../core/files";
import { nameOf } from "../../core/players";
import { say, tr } from "../../core/text";
import { Editor } from "../../editor/Editor";
import { BoardDialog } from "../../serial/BoardDialog";
import { serial } from "../../serial/port";
import { ShareButton } from "../../sharing/ShareButton";
import { go, href, redirect, route } from "../../shell/route";
import { download } from "../../ui/download";
import { Icon, type IconName } from "../../ui/Icon";
import { GamePage } from "./GamePage";
import { Inspector } from "./Inspector";
import { Keyboard } from "./Keyboard";
import { Pad } from "./Pad";
import { Screen, raiseKeyboard } from "./Screen";
import { PROGRAM, Session } from "./session";
import { OpenDialog, SaveDialog, openFile } from "./Shelf";
import { isMuted, toggleMute } from "./speaker";

/** What can be beside the screen. `#/machine/inspector` names one. */
const SIDES: { name: string; icon: IconName; title: () => string }[] = [
  { name: "program", icon: "edit", title: () => tr("Program", "プログラム") },
  { name: "inspector", icon: "search", title: () => tr("Inspector", "中を見る") },
  { name: "keyboard", icon: "keyboard", title: () => tr("Keyboard", "キーボード") },
];

export function MachinePage() {
  const player = route.value.path[1] === "game" && route.value.query.get("player");
  return player ? <GamePage key={player} player={player} /> : <OwnMachine />;
}

function OwnMachine() {
  const [session] = useState(() => new Session());
  const [dialog, setDialog] = useState<"open" | "save" | "board">();
  const field = useRef<HTMLTextAreaElement>(null);
  const side = SIDES.find((it) => it.name === route.value.path[1])?.name ?? "program";
  const focus = () => field.current?.focus({ preventScroll: true });
  const run = () => (session.run(), focus());
  // A dialog hands the focus back to its button, where Space would open it again instead of playing.
  const closeDialog = () => (setDialog(undefined), setTimeout(focus));

  useEffect(() => {
    const stop = listen(session, focus);
    return () => (stop(), session.close());
  }, []);
  // On a phone, the screen and the keys below it only just fit together.
  useEffect(() => {
    if (side === "keyboard") field.current?.closest("section")?.scrollIntoView();
  }, [side]);
  const shared = route.value.query.get("open");
  useEffect(() => {
    if (shared === null) return;
    session.act((machine) => machine.open(shared));
    redirect(["machine"]);
    focus();
  }, [shared]);

  return (
    <div class={`machine-page with-${side}`}>
      <h1 class="visually-hidden">{tr("Machine", "マシン")}</h1>
      <div class="row toolbar">
        <RunButtons session={session} onRun={run} onStop={() => (session.stop(), focus())} />
        <button onClick={() => setDialog("open")}>
          <Icon name="folder" />
          <span class="word">{tr("Open", "開く")}</span>
        </button>
        <button onClick={() => setDialog("save")}>
          <Icon name="download" />
          <span class="word">{tr("Save", "保存")}</span>
        </button>
        <ShareButton shared={{ kind: "program", path: PROGRAM }} />
      </div>
      <section class="computer" aria-label={tr("The computer", "コンピューター")}>
        <Screen session={session} field={field} />
        <Caption session={session} />
        <Pad session={session} />
      </section>
      <div class="row options">
        <select
          aria-label={tr("Speed", "速さ")}
          onChange={({ currentTarget }) => session.act((it) => it.set_speed(currentTarget.value))}
        >
          <option value="">{tr("Normal speed", "ふつうの速さ")}</option>
          {["0.1", "10", "100"].map((times) => (
            <option key={times} value={times}>
              {tr(`${times} × speed`, `${times} 倍の速さ`)}
            </option>
          ))}
          <option value="max">{tr("Top speed", "全速力")}</option>
        </select>
        <MuteButton />
        {serial && (
          <button onClick={() => setDialog("board")}>
            <Icon name="chip" />
            {tr("Real board", "本物のマシン")}
          </button>
        )}
        <a class="button next" href={href(["course"])}>
          <Icon name="book" />
          {tr("Make your own game AI", "ゲームの AI を作ってみよう")}
          <Icon name="right" />
        </a>
      </div>
      <section class="side" aria-label={tr("Tools", "道具")}>
        <div class="sides" onMouseDown={(event) => event.preventDefault()}>
          {SIDES.map(({ name, icon, title }) => (
            <button key={name} aria-pressed={name === side} onClick={() => go(["machine", name])}>
              <Icon name={icon} />
              {title()}
            </button>
          ))}
        </div>
        {/* The editor stays, so that its undo does. */}
        <div class="program" hidden={side !== "program"}>
          <Program session={session} onRun={run} />
        </div>
        {side === "inspector" && <Inspector session={session} />}
        {side === "keyboard" && (
          <Keyboard
            session={session}
            onOwnKeyboard={() => field.current && raiseKeyboard(field.current)}
          />
        )}
      </section>
      {dialog === "open" && <OpenDialog session={session} onClose={closeDialog} />}
      {dialog === "board" && (
        <BoardDialog
          path={PROGRAM}
          onListing={(text) => session.act((it) => it.open_bytes(new TextEncoder().encode(text)))}
          onClose={closeDialog}
        />
      )}
      {dialog === "save" && (
        <SaveDialog
          session={session}
          onClose={closeDialog}
          onDownload={() => download(PROGRAM, files.read(PROGRAM) ?? "")}
        />
      )}
    </div>
  );
}

/** Takes dropped files, Esc, and the keys that nothing else has. Gives the way to stop. */
function listen(session: Session, focus: () => void): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // The editor would put the file's text into the program.
    event.stopPropagation();
    const file = event.type === "drop" && event.dataTransfer.files[0];
    if (file) void openFile(session, file).then(focus);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.defaultPrevented || event.isComposing) return;
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") session.stop();
    const isGameKey =
      /^(Arrow.*|.)$/.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
    // A link or a button that was just clicked has no use for the arrows.
    const isSpare = /^Arrow/.test(event.key) && (event.target as Element).matches("a, button");
    if (isGameKey && (isSpare || event.target === document.body)) {
      event.preventDefault();
      const { key, code, shiftKey } = event;
      focus();
      document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, code, shiftKey }));
    }
  };
  addEventListener("dragover", onDrag, { signal, capture: true });
  addEventListener("drop", onDrag, { signal, capture: true });
  addEventListener("keydown", onKeyDown, { signal });
  return () => listening.abort();
}

function RunButtons(props: { session: Session; onRun: () => void; onStop: () => void }) {
  const { is_running } = props.session.state.value;
  return (
    <>
      <button class="primary" onClick={props.onRun}>
        <Icon name={is_running ? "restart" : "play"} />
        {tr("Run", "実行")}
      </button>
      <button disabled={!is_running} aria-keyshortcuts="Escape" onClick={props.onStop}>
        <Icon name="stop" />
        <span class="word">{tr("Stop", "止める")}</span>
      </button>
    </>
  );
}

function MuteButton() {
  return (
    <button
      aria-label={tr("Mute", "音を消す")}
      title={tr("Mute", "音を消す")}
      aria-pressed={isMuted.value}
      onMouseDown={(event) => event.preventDefault()}
      onClick={toggleMute}
    >
      <Icon name={isMuted.value ? "mute" : "sound"} />
    </button>
  );
}

/** The one thing that is most worth saying about the machine now. */
function Caption({ session }: { session: Session }) {
  const { caption, is_running, faulty_line, file } = session.state.value;
  const hint = () => {
    if (!is_running) {
      return tr(
        "Press Run to start the program, or type a command.",
        "「実行」でプログラムが始まります。命令を打つこともできます。",
      );
    }
    if (file.is_changed) {
      return tr("Press Run to try your changes.", "「実行」をおすと、書きかえたとおりに動きます。");
    }
    return file.about
      ? say(file.about)
      : tr("Running. Esc stops it.", "実行中。Esc で止まります。");
  };
  const problem = !file.is_changed && file.problem;
  return (
    <p class={problem || faulty_line !== null ? "caption fault" : "caption"} role="status">
      {faulty_line === null && problem ? say(problem) : say(caption) || hint()}
    </p>
  );
}

function Program({ session, onRun }: { session: Session; onRun: () => void }) {
  const { faulty_line, file } = session.state.value;
  const [dismissed, setDismissed] = useState<string>();
  const editor = useMemo(
    () => (
      <Editor path={PROGRAM} focusLines={faulty_line === null ? [] : [faulty_line]} onRun={onRun} />
    ),
    [faulty_line],
  );
  const { kept } = file;
  return (
    <>
      {kept && kept !== dismissed && (
        <div class="notice good row kept" role="status">
          <span class="grow">
            {tr(
              `Your earlier program is kept as ${nameOf(kept)}.`,
              `前のプログラムは ${nameOf(kept)} に残してあります。`,
            )}
          </span>
          <button onClick={() => (setDismissed(kept), session.act((it) => it.open(kept)))}>
            {tr("Bring it back", "もどす")}
          </button>
          <button
            class="quiet"
            aria-label={tr("Close", "閉じる")}
            onClick={() => setDismissed(kept)}
          >
            <Icon name="close" />
          </button>
        </div>
      )}
      <div class="listing">{editor}</div>
    </>
  );
}
