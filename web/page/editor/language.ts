// What the core knows about BASIC, as CodeMirror's extensions.

import { type CompletionContext, autocompletion } from "@codemirror/autocomplete";
import { EditorState, type Extension, type Line, type Range } from "@codemirror/state";
import { type Command, Decoration, EditorView } from "@codemirror/view";

import { editor_next_number, editor_reference, editor_words } from "../../generated/core";
import type { Message } from "../core/text";

interface Word {
  role: string;
  name: string;
  start: number;
  end: number;
}

export interface Entry {
  word: string;
  example: string;
  about: Message;
}

const MOST_REMEMBERED_ROWS = 2000;
const remembered = new Map<string, Word[]>();

function wordsOf(row: string): Word[] {
  if (remembered.size > MOST_REMEMBERED_ROWS) remembered.clear();
  const words = remembered.get(row) ?? (JSON.parse(editor_words(row)) as Word[]);
  remembered.set(row, words);
  return words;
}

export function reference(isPlayer: boolean): Entry[] {
  return JSON.parse(editor_reference(isPlayer)) as Entry[];
}

/** The BASIC line number that a row starts with. */
export function lineNumberOf({ text }: Line): number | undefined {
  const word = wordsOf(text).find((it) => it.role === "line-number");
  return word && Number(text.slice(word.start, word.end).normalize("NFKC"));
}

/** Help for the word at the cursor, or else for the keyword whose arguments it is among. */
export function helpAt(state: EditorState, entries: Entry[]): Entry | undefined {
  const { head } = state.selection.main;
  const row = state.doc.lineAt(head);
  const column = head - row.from;
  const entryOf = (word: Word) => entries.find((it) => it.word === word.name);
  const before = wordsOf(row.text).filter((it) => it.start <= column);
  const statement = before.slice(before.map((it) => it.name).lastIndexOf(":") + 1);
  const touching = before.filter((it) => it.end >= column);
  const candidates = [...statement.filter((it) => it.role === "keyword"), ...touching];
  return candidates.reverse().map(entryOf).find(Boolean);
}

export const colours = EditorView.decorations.of((view) => {
  const marks: Range<Decoration>[] = [];
  for (let at = view.viewport.from; at <= view.viewport.to;) {
    const row = view.state.doc.lineAt(at);
    for (const { role, start, end } of wordsOf(row.text)) {
      if (role === "symbol") continue;
      // A function's token ends in its bracket, which should look like the one that closes it.
      const last = role === "function" ? end - 1 : end;
      marks.push(
        Decoration.mark({ class: `basic-${role}` }).range(row.from + start, row.from + last),
      );
    }
    at = row.to + 1;
  }
  return Decoration.set(marks, true);
});

export function completion(entries: Entry[]): Extension {
  const keywords = entries.filter((it) => /^[A-Z]./.test(it.word));
  const source = (context: CompletionContext) => {
    const typed = context.matchBefore(/[A-Za-z][A-Za-z.$]*/);
    // One letter is a variable far more often than the start of a keyword.
    if (!context.explicit && (typed?.text.length ?? 0) < 2) return null;
    const row = context.state.doc.lineAt(context.pos);
    const column = context.pos - row.from;
    const word = wordsOf(row.text).find((it) => it.start < column && column <= it.end);
    if (word && ["string", "comment", "label"].includes(word.role)) return null;
    const start = typed?.text.toUpperCase() ?? "";
    const matches = keywords.filter((it) => it.word.startsWith(start));
    if (matches.some((it) => it.word === start)) return null;
    const options = matches.map(({ word, example }) => ({
      label: word,
      detail: example === word ? undefined : example,
    }));
    return { from: typed?.from ?? context.pos, options, filter: false };
  };
  // Nothing is selected at first, so that Enter still starts a new line.
  return autocompletion({ override: [source], selectOnOpen: false, icons: false });
}

/** A row that has a number and nothing else yet. */
const BARE_NUMBER = /^\d+ $/;

/** Enter at the end of a line offers the next number, and Enter again takes it back. */
export const newNumberedLine: Command = (view) => {
  const { state } = view;
  const { head, empty } = state.selection.main;
  const row = state.doc.lineAt(head);
  if (state.readOnly || !empty || head < row.to) return false;
  if (BARE_NUMBER.test(row.text)) {
    view.dispatch({ changes: { from: row.from, to: row.to }, userEvent: "delete" });
    return true;
  }
  const number = editor_next_number(state.doc.toString(), row.number - 1);
  if (number === undefined) return false;
  view.dispatch(state.replaceSelection(`\n${number} `), {
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
};

/** No statement starts with a digit, so whoever types one after the offer wants their own number. */
export const ownNumberWins = EditorState.transactionFilter.of((transaction) => {
  const { doc, selection } = transaction.startState;
  const row = doc.lineAt(selection.main.head);
  const isTyped =
    transaction.isUserEvent("input") && !transaction.isUserEvent("input.type.compose");
  if (!isTyped || selection.main.from !== row.to || !BARE_NUMBER.test(row.text)) return transaction;
  if (!/\d/.test(transaction.newDoc.sliceString(row.to, row.to + 1))) return transaction;
  return [transaction, { changes: { from: row.from, to: row.to }, sequential: true }];
});
