import "./editor.css";

import { redo, undo } from "@codemirror/commands";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { editor_renumber } from "../../generated/core";
import { type Message, say, tr } from "../core/text";
import { Icon } from "../ui/Icon";
import { MinifyOffer } from "./Minify";
import { type Finding, Session } from "./session";

export interface EditorProps {
  /** The file that it shows. Each edit is written at once, and others' changes appear in it. */
  path: string;
  /** The BASIC line numbers to mark and bring into view. */
  focusLines?: number[];
  /** Ctrl+Enter or Cmd+Enter. */
  onRun?: () => void;
}

/** What a touch keyboard hides behind a second or third page, with the first lessons' needs first. */
const SYMBOLS = [..."=+-/()[]!:<>*,\";?#%&@'$"];

/** An editor for a listing. It fills its parent's height. */
export function Editor({ path, focusLines = [], onRun }: EditorProps) {
  const code = useRef<HTMLDivElement>(null);
  const run = useRef(onRun);
  run.current = onRun;
  const [session, setSession] = useState<Session>();
  useLayoutEffect(() => {
    if (!code.current) return;
    const opened = new Session(path, code.current, () => run.current?.());
    setSession(opened);
    return () => opened.dispose();
  }, [path]);
  useLayoutEffect(() => session?.mark(focusLines), [session, focusLines.join()]);
  return (
    <div class="editor">
      {session && <Tools session={session} />}
      <div key="code" class="editor-code" ref={code} />
      {session && <Symbols session={session} />}
      {session && <Findings session={session} />}
      {session && <Help session={session} />}
    </div>
  );
}

interface Props {
  session: Session;
}

function Tools({ session }: Props) {
  const { used, capacity } = session.checked.value;
  const left = capacity - used;
  const steps = [
    { icon: "undo", label: tr("Undo", "もとにもどす"), run: undo, can: session.canUndo },
    { icon: "redo", label: tr("Redo", "やり直す"), run: redo, can: session.canRedo },
  ] as const;
  return (
    <div class="editor-tools">
      {steps.map(({ icon, label, run, can }) => (
        <button
          key={icon}
          class="quiet"
          aria-label={label}
          title={label}
          disabled={!can.value}
          onClick={() => run(session.view)}
        >
          <Icon name={icon} />
        </button>
      ))}
      <button
        class="quiet"
        title={tr("Number the lines 10, 20, 30…", "行番号を 10、20、30… につけ直します")}
        onClick={() => session.rewrite(editor_renumber)}
      >
        {tr("Renumber", "番号整理")}
      </button>
      <button
        class="quiet"
        title={tr("The same program in fewer bytes", "同じ動きのまま、バイト数をへらします")}
        onClick={() => session.minifier.start(false)}
      >
        {tr("Minify", "短くする")}
      </button>
      <label class={left < 0 ? "editor-size over" : "editor-size"}>
        {left < 0
          ? tr(`${-left} bytes over`, `${-left} バイト多い`)
          : tr(`${left} ${left === 1 ? "byte" : "bytes"} left`, `残り ${left} バイト`)}
        <meter max={capacity} high={capacity * 0.9} optimum={0} value={used} />
      </label>
    </div>
  );
}

function Symbols({ session }: Props) {
  return (
    <div class="editor-symbols" role="group" aria-label={tr("Symbols", "記号")}>
      {SYMBOLS.map((symbol, index) => (
        <button
          key={symbol}
          // A keyboard has these keys, and needs only one stop from which to scroll the row.
          tabIndex={index === 0 ? 0 : -1}
          // The touch keyboard would close if the text lost the focus.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => session.type(symbol)}
        >
          {symbol}
        </button>
      ))}
    </div>
  );
}

function Findings({ session }: Props) {
  const { findings } = session.checked.value;
  const notes = session.notes.value;
  // A new finding takes its room from the text, and could hide the line that was just typed.
  useLayoutEffect(() => {
    if (findings.length > 0 && session.canUndo.peek())
      session.view.dispatch({ scrollIntoView: true });
  }, [findings.length]);
  return (
    <div
      class="editor-findings"
      role="log"
      aria-label={tr("Errors and warnings", "エラーと注意")}
      tabIndex={findings.length + notes.length > 0 ? 0 : undefined}
    >
      <MinifyOffer minifier={session.minifier} />
      {notes.map((note) => (
        <p key={note.english} class="note">
          <Prose message={note} />
        </p>
      ))}
      {findings.map((finding, index) => {
        const Row = finding.place ? "button" : "p";
        return (
          <Row
            key={index}
            class={finding.is_error ? "error" : "warning"}
            onClick={() => session.goTo(finding)}
          >
            <b>{headingOf(finding)}</b>{" "}
            {finding.texts.map((text, index) => (
              <span key={index}>
                {index > 0 && tr(" — ", "")}
                <Prose message={text} />
              </span>
            ))}
          </Row>
        );
      })}
    </div>
  );
}

function headingOf({ is_error, line }: Finding): string {
  const kind = is_error ? tr("Error", "エラー") : tr("Warning", "注意");
  return line ? tr(`${kind} in ${line}:`, `${line} 行目の${kind}:`) : `${kind}:`;
}

function Help({ session }: Props) {
  const entry = session.help.value;
  return (
    <p class="editor-help">
      {entry ? (
        <>
          <code class="example">{entry.example}</code> <Prose message={entry.about} />
        </>
      ) : (
        tr(
          "Put the cursor on a word to see what it does.",
          "ことばにカーソルを合わせると、説明が出ます。",
        )
      )}
    </p>
  );
}

/** The core puts BASIC between backquotes. A binary number has one too, and leaves them unpaired. */
function Prose({ message }: { message: Message }) {
  const parts = say(message).split("`");
  if (parts.length % 2 === 0) return <>{say(message)}</>;
  return <>{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}
