// Running one of the core's commands, such as `match` or `audit`, in the workers.

import { signal } from "@preact/signals";

import { Command } from "../../generated/core";
import type { Language } from "./settings";
import { onJobChange } from "./start";
import { type Message, messageOf } from "./text";

export interface Progress {
  done: number;
  total: number | null;
}

/** A report that is filling in is drawn again this often. */
const REDRAW_MILLISECONDS = 250;

export class CommandRun {
  /** Warnings about files, and what was assumed. */
  readonly notes: Message[] = [];
  readonly error = signal<Message | undefined>(undefined);
  readonly isRunning = signal(false);
  /** Replaced whenever there is more to show. */
  readonly progress = signal<Progress>({ done: 0, total: null });
  private command: Command | undefined;
  private stopWatching = () => {};

  /** `request` is the command's request in src/commands, as JSON. */
  constructor(name: string, request: object, timeLimitSeconds?: number) {
    try {
      this.command = new Command(name, JSON.stringify(request), timeLimitSeconds);
    } catch (error) {
      this.error.value = messageOf(error);
      return;
    }
    this.notes = JSON.parse(this.command.notes()) as Message[];
    this.isRunning.value = true;
    const timer = setInterval(() => this.redraw(), REDRAW_MILLISECONDS);
    const unsubscribe = onJobChange(() => {
      if (!this.command?.poll()) return;
      this.stopWatching();
      this.isRunning.value = false;
      this.redraw();
    });
    this.stopWatching = () => {
      clearInterval(timer);
      unsubscribe();
    };
  }

  /** Keeps what is known so far. */
  stop(): void {
    this.command?.stop();
  }

  /** Stops it, and gives its memory back. */
  dispose(): void {
    this.stopWatching();
    this.command?.free();
    this.command = undefined;
  }

  /** The report so far, as the inside of an element, a whole web page, JSON or CSV. */
  report(format: "blocks" | "page" | "json" | "csv", language: Language): string | undefined {
    try {
      return this.command?.report(format, language);
    } catch (error) {
      // A report may have nothing to say yet. If it still has not at the end, that is the result.
      if (!this.isRunning.peek()) this.error.value ??= messageOf(error);
      return undefined;
    }
  }

  private redraw(): void {
    // A time limit is noticed only when the command is polled.
    this.command?.poll();
    if (this.command) this.progress.value = JSON.parse(this.command.progress()) as Progress;
  }
}
