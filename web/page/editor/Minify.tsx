// Minifying runs in a worker, since a proof or a comparison of moves can take seconds.

import { signal } from "@preact/signals";

import { CommandRun } from "../core/command";
import { nameOf } from "../core/players";
import { tr } from "../core/text";
import type { Session } from "./session";

export class Minifier {
  readonly run = signal<CommandRun | undefined>(undefined);
  /** Whether the text would get smaller without a proof. */
  readonly canGoAhead = signal(false);

  constructor(private readonly session: Session) {}

  start(unproved: boolean): void {
    const { session } = this;
    this.cancel();
    const text = session.view.state.doc.toString();
    const run = new CommandRun("minify", { name: nameOf(session.path), text, unproved });
    session.notes.value = [];
    this.run.value = run;
    run.isRunning.subscribe((isRunning) => {
      if (isRunning || this.run.peek() !== run) return;
      const result = run.report("json", "en");
      this.cancel();
      if (result === undefined) {
        session.notes.value = [run.error.peek() ?? []].flat();
        return;
      }
      session.rewrite(() => result);
      this.canGoAhead.value = (JSON.parse(result) as { can_go_ahead: boolean }).can_go_ahead;
    });
  }

  /** Call it whenever the text changes, so that no edit is overwritten. */
  cancel(): void {
    this.run.peek()?.dispose();
    this.run.value = undefined;
    this.canGoAhead.value = false;
  }
}

/** A row among the findings: the way to stop, or the way to go ahead. */
export function MinifyOffer({ minifier }: { minifier: Minifier }) {
  if (minifier.run.value) {
    return (
      <button class="note" onClick={() => minifier.cancel()}>
        {tr("Minifying… Press here to stop.", "短くしています… ここをおすと止まります。")}
      </button>
    );
  }
  if (!minifier.canGoAhead.value) return null;
  return (
    <button class="note" onClick={() => minifier.start(true)}>
      <u>{tr("Minify anyway, and compare the moves", "それでも短くして、打つ手を比べる")}</u>
    </button>
  );
}
