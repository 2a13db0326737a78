// What a lesson's board is showing, and the core's objects behind it.

import { signal } from "@preact/signals";

import { LessonCheck, LessonMachine, LessonTrial } from "../../../generated/core";
import { onJobChange } from "../../core/start";
import { type Message, messageOf } from "../../core/text";
import type { Outcome } from "./lessons";

export type Scene =
  | { kind: "waiting" }
  | { kind: "machine"; machine: LessonMachine }
  | { kind: "trial"; trial: LessonTrial }
  | { kind: "checking" }
  | { kind: "verdict"; outcome: Outcome; trial?: LessonTrial }
  | { kind: "error"; error: Message };

export class Stage {
  readonly scene = signal<Scene>({ kind: "waiting" });
  /** Counts the scenes, so that each is drawn afresh. */
  count = 0;
  private release = () => {};

  constructor(private readonly number: string) {}

  /** Stops whatever is running, and gives its memory back. */
  readonly clear = () => {
    if (this.scene.peek().kind !== "waiting") this.show({ kind: "waiting" });
  };

  runOnMachine(): void {
    this.attempt(() => this.show({ kind: "machine", machine: new LessonMachine(this.number) }));
  }

  play(): void {
    this.attempt(() => this.show({ kind: "trial", trial: new LessonTrial(this.number) }));
  }

  check(): void {
    this.attempt(() => {
      const check = new LessonCheck(this.number);
      this.show({ kind: "checking" });
      const unsubscribe = onJobChange(() => check.poll() && this.attempt(() => this.end(check)));
      this.release = () => {
        unsubscribe();
        check.free();
      };
    });
  }

  private end(check: LessonCheck): void {
    const outcome = check.finish();
    if (!outcome) return this.clear();
    const trial = check.take_failure();
    this.show({ kind: "verdict", outcome: JSON.parse(outcome) as Outcome, trial });
  }

  private attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.show({ kind: "error", error: messageOf(error) });
    }
  }

  /** A scene's trial or machine is freed by the view that shows it. */
  private show(scene: Scene): void {
    this.release();
    this.release = () => {};
    this.count++;
    this.scene.value = scene;
  }
}
