// A training in the workers, which is saved however it ends.

import { signal } from "@preact/signals";

import { Training } from "../../../../generated/core";
import type { Language } from "../../../core/settings";
import { onJobChange } from "../../../core/start";
import type { Message } from "../../../core/text";
import type { TrayData } from "./Tray";

export interface Moment {
  games: number;
  /** How many earlier moments there are. */
  stages: number;
  curve: string;
  tray: TrayData | null;
}

export interface Outcome {
  findings: [Message, ...Message[]];
  is_better: boolean;
  has_failed: boolean;
}

/** A training that is over in a moment is shown at this pace, so that it can be followed. */
const STAGE_MILLISECONDS = 160;
/** The stage that means now. */
export const LATEST = 1000;

export class TrainingRun {
  /** Whether the training or the showing of it goes on. */
  readonly isRunning = signal(true);
  /** The stage that is shown. */
  readonly stage = signal(matchMedia("(prefers-reduced-motion: reduce)").matches ? LATEST : 0);
  readonly ticks = signal(0);
  /** Where it was kept. */
  path: string | undefined;
  private readonly training: Training;
  private hasEnded = false;
  private isDisposed = false;
  private readonly stopWatching: () => void;

  /** Throws the core's message if the request is a bad one. With no destination nothing is kept. */
  constructor(
    readonly request: { games: number; look: string | undefined },
    private readonly destination?: string,
    private readonly onKept?: (path: string) => void,
  ) {
    this.training = new Training(JSON.stringify(request), destination ?? "");
    const timer = setInterval(() => this.tick(), STAGE_MILLISECONDS);
    const unsubscribe = onJobChange(() => this.training.poll() && this.end());
    // A tab that is closed or reloaded does not wait for the workers.
    const leave = () => (this.stop(), this.end());
    addEventListener("pagehide", leave);
    this.stopWatching = () => {
      clearInterval(timer);
      unsubscribe();
      removeEventListener("pagehide", leave);
    };
  }

  get notes(): Message[] {
    return JSON.parse(this.training.notes()) as Message[];
  }

  moment(language: Language): Moment {
    return JSON.parse(this.training.moment(this.stage.value, language)) as Moment;
  }

  outcome(): Outcome {
    return JSON.parse(this.training.outcome()) as Outcome;
  }

  report(format: "page" | "csv", language: Language): string {
    return this.training.report(format, language);
  }

  stop(): void {
    this.training.stop();
    this.stage.value = LATEST;
  }

  /** Stops it, keeps what it has learnt, and gives its memory back. */
  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.stopWatching();
    this.end();
    this.training.free();
  }

  private end(): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    if (this.destination) this.path = this.training.keep();
    if (this.path) this.onKept?.(this.path);
  }

  private tick(): void {
    const hasCaughtUp = this.stage.value >= this.moment("en").stages;
    if (!hasCaughtUp) this.stage.value++;
    this.ticks.value++;
    if (hasCaughtUp && this.hasEnded) {
      this.stopWatching();
      this.isRunning.value = false;
    }
  }
}
