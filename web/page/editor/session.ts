// One file open in CodeMirror: it keeps the two in step, and tells the component what to show.

import {
  defaultKeymap,
  history,
  historyKeymap,
  insertNewline,
  isolateHistory,
  redoDepth,
  undoDepth,
} from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import {
  Annotation,
  Compartment,
  EditorState,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  type ViewUpdate,
  highlightSpecialChars,
  keymap,
  placeholder,
} from "@codemirror/view";
import { signal } from "@preact/signals";

import { editor_check, editor_text, game_of } from "../../generated/core";
import { files, filesVersion, writeText } from "../core/files";
import { PLAYERS_FOLDER } from "../core/players";
import { language } from "../core/settings";
import { type Message, messageOf, say, tr } from "../core/text";
import * as basic from "./language";
import { Minifier } from "./Minify";

export interface Finding {
  is_error: boolean;
  row?: number | null;
  place?: { start: number; end: number } | null;
  /** The BASIC line number. */
  line?: number | null;
  texts: Message[];
}

interface Checked {
  findings: Finding[];
  used: number;
  capacity: number;
}

/** Findings wait for a pause in typing, since half a word is always a mistake. */
const PAUSE_MILLISECONDS = 400;

/** Marks a change that came from the file, and so need not be written to it. */
const fromFile = Annotation.define<boolean>();

const setMarkedRows = StateEffect.define<number[]>();
const markedRows = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const starts = effects.find((it) => it.is(setMarkedRows))?.value;
    const mark = Decoration.line({ class: "marked" });
    return starts ? Decoration.set(starts.map((it) => mark.range(it))) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Session {
  readonly view: EditorView;
  readonly checked = signal<Checked>({ findings: [], used: 0, capacity: 0 });
  readonly help = signal<basic.Entry | undefined>(undefined);
  readonly canUndo = signal(false);
  readonly canRedo = signal(false);
  /** What the latest renumbering or minifying had to say, until the next edit. */
  readonly notes = signal<Message[]>([]);
  readonly minifier = new Minifier(this);
  private readonly entries: basic.Entry[];
  private readonly settings = new Compartment();
  private readonly unsubscribe: (() => void)[];
  /** Why the file is not text. It is then left as it is. */
  private unreadable: Message | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly path: string,
    parent: HTMLElement,
    onRun: () => void,
  ) {
    this.entries = basic.reference(path.startsWith(PLAYERS_FOLDER) || game_of(path) !== undefined);
    this.view = new EditorView({
      parent,
      doc: this.read(),
      extensions: [
        history(),
        keymap.of([
          { key: "Mod-Enter", run: () => (onRun(), true) },
          { key: "Enter", run: (view) => basic.newNumberedLine(view) || insertNewline(view) },
          ...historyKeymap,
          // Alt with an arrow is the browser's Back and Forward.
          ...defaultKeymap.filter((it) => !it.key?.includes("Alt-")),
        ]),
        basic.colours,
        basic.completion(this.entries),
        basic.ownNumberWins,
        markedRows,
        highlightSpecialChars(),
        EditorView.lineWrapping,
        EditorView.updateListener.of((update) => this.onUpdate(update)),
        this.settings.of([]),
      ],
    });
    // Findings that appear below take room, and must not cover the line that is being typed.
    const resizing = new ResizeObserver(() => {
      if (this.view.hasFocus) this.view.dispatch({ scrollIntoView: true });
    });
    resizing.observe(parent);
    this.unsubscribe = [
      () => resizing.disconnect(),
      filesVersion.subscribe(() => this.takeInFile()),
      language.subscribe(() => (this.configure(), this.check())),
    ];
  }

  dispose(): void {
    this.minifier.cancel();
    clearTimeout(this.timer);
    this.unsubscribe.forEach((it) => it());
    this.view.destroy();
  }

  /** Replaces the text with what the core makes of it, as one step to undo. */
  rewrite(change: (text: string) => string): void {
    if (this.unreadable) return;
    try {
      const result = change(this.view.state.doc.toString());
      const { text, notes } = JSON.parse(result) as { text: string; notes: Message[] };
      this.replace(text, false);
      this.notes.value = notes;
    } catch (error) {
      this.notes.value = [messageOf(error)];
    }
  }

  type(text: string): void {
    if (this.unreadable) return;
    const { view } = this;
    view.dispatch(view.state.replaceSelection(text), { userEvent: "input", scrollIntoView: true });
    view.focus();
  }

  goTo(finding: Finding): void {
    const range = rangeOf(finding, this.view.state.doc);
    if (!range) return;
    this.view.dispatch({ selection: { anchor: range.from, head: range.to }, scrollIntoView: true });
    this.view.focus();
  }

  /** Marks the rows that have these BASIC line numbers, and scrolls to the first. */
  mark(numbers: number[]): void {
    const { doc } = this.view.state;
    const rows = Array.from({ length: numbers.length && doc.lines }, (_, it) => doc.line(it + 1));
    const starts = rows
      .filter((row) => numbers.some((it) => it === basic.lineNumberOf(row)))
      .map((row) => row.from);
    this.view.dispatch({ effects: setMarkedRows.of(starts) });
    const [first] = starts;
    if (first === undefined) return;
    // CodeMirror's own scrolling would move the whole page too.
    this.view.requestMeasure({
      read: (view) => view.lineBlockAt(Math.min(first, view.state.doc.length)),
      write({ top, bottom }, { scrollDOM }) {
        const { scrollTop, clientHeight } = scrollDOM;
        const isInView = top >= scrollTop && bottom + 16 <= scrollTop + clientHeight;
        if (!isInView) scrollDOM.scrollTop = top - clientHeight / 3;
      },
    });
  }

  private read(): string {
    try {
      this.unreadable = undefined;
      return editor_text(files.read(this.path) ?? new Uint8Array());
    } catch (error) {
      this.unreadable = messageOf(error);
      return "";
    }
  }

  private takeInFile(): void {
    const asWritten = new TextDecoder().decode(files.read(this.path));
    if (!this.unreadable && asWritten === this.view.state.doc.toString()) return;
    this.replace(this.read(), true);
    this.configure();
    this.check();
  }

  /** Changes only the part that differs, and keeps the cursor by its line if it is in that part. */
  private replace(text: string, isFromFile: boolean): void {
    const { state } = this.view;
    const old = state.doc.toString();
    if (text === old) return;
    const shorter = Math.min(old.length, text.length);
    let [from, tail] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    const to = old.length - tail;
    const { head } = state.selection.main;
    const anchor = from < head && head < to && samePlace(state.doc, head, state.toText(text));
    this.view.dispatch({
      changes: { from, to, insert: text.slice(from, text.length - tail) },
      selection: anchor === false ? undefined : { anchor },
      annotations: [fromFile.of(isFromFile), isolateHistory.of("full")],
    });
    this.check();
  }

  private onUpdate({ state, docChanged, selectionSet, transactions }: ViewUpdate): void {
    if (docChanged) {
      if (!transactions.every((it) => it.annotation(fromFile))) {
        writeText(this.path, state.doc.toString());
      }
      this.notes.value = [];
      this.minifier.cancel();
      this.canUndo.value = undoDepth(state) > 0;
      this.canRedo.value = redoDepth(state) > 0;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.check(), PAUSE_MILLISECONDS);
    }
    if (docChanged || selectionSet) this.help.value = basic.helpAt(state, this.entries);
  }

  private configure(): void {
    const settings = [
      EditorState.readOnly.of(this.unreadable !== undefined),
      EditorState.phrases.of({ Completions: tr("Completions", "ことばの候補") }),
      EditorView.contentAttributes.of({ "aria-label": tr("Program", "プログラム"), tabindex: "0" }),
      placeholder('10 PRINT "HELLO"'),
    ];
    this.view.dispatch({ effects: this.settings.reconfigure(settings) });
  }

  private check(): void {
    clearTimeout(this.timer);
    const { state } = this.view;
    const text = state.doc.toString();
    let checked = this.checked.peek();
    let failure = this.unreadable;
    try {
      checked = JSON.parse(editor_check(text)) as Checked;
    } catch (error) {
      failure ??= messageOf(error);
    }
    // An empty editor is where everybody starts, and deserves no warning.
    if (failure || !text.trim()) {
      checked = { ...checked, findings: failure ? [{ is_error: true, texts: [failure] }] : [] };
    }
    this.checked.value = checked;
    const diagnostics = checked.findings.flatMap((finding) => {
      const range = rangeOf(finding, state.doc);
      const severity = finding.is_error ? ("error" as const) : ("warning" as const);
      return range ? [{ ...range, severity, message: finding.texts.map(say).join("\n") }] : [];
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }
}

function rangeOf({ row, place }: Finding, doc: Text): { from: number; to: number } | undefined {
  if (!row || !place || row > doc.lines) return undefined;
  const { from, to } = doc.line(row);
  return { from: Math.min(from + place.start, to), to: Math.min(from + place.end, to) };
}

/** Where `position` is in a new text: in the same words if they are there, else on the same row. */
function samePlace(old: Text, position: number, doc: Text): number {
  const row = old.lineAt(position);
  const sameWords = row.length > 0 ? doc.toJSON().indexOf(row.text) + 1 : 0;
  const { from, to } = doc.line(sameWords || Math.min(row.number, doc.lines));
  return Math.min(from + position - row.from, to);
}
