// Carries the slices of the core's jobs to workers, and their outputs back.

import * as core from "../../generated/core";
import { weights } from "./weights";

export type ToWorker =
  { module: WebAssembly.Module } | { weights: ArrayBuffer } | { work: string } | { slice: string };
/** A string is an output. */
export type FromWorker = string | { done: true } | { failure: string };

interface Slot {
  worker: Worker;
  /** The job whose work it has been sent. */
  job?: number;
  busy: boolean;
  hasWeights?: boolean;
}

/** A worker that has had nothing to do for this long is ended, since wasm memory never shrinks. */
const IDLE_MILLISECONDS = 30_000;

export class Workers {
  /** Told whenever a job has moved on or ended. */
  readonly listeners = new Set<() => void>();
  private slots: Slot[] = [];
  private isAwake = false;
  private idleTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly source = URL.createObjectURL(
    new Blob([WORKER_SOURCE], { type: "text/javascript" }),
  );

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly onFailure: (reason: string) => void,
  ) {}

  /** The core calls this when a job starts or stops. It cannot be called back until it returns. */
  wake(): void {
    if (this.isAwake) return;
    this.isAwake = true;
    queueMicrotask(() => {
      this.isAwake = false;
      this.schedule();
    });
  }

  private schedule(): void {
    // A busy worker hears no message and shares no memory, so ending it is the only way to stop it.
    for (const slot of this.slots) {
      if (slot.busy && slot.job !== undefined && core.job_is_stopped(slot.job)) this.end(slot);
    }
    for (let next = core.next_slice(); next; next = core.next_slice()) {
      const { job, slice } = JSON.parse(next) as { job: number; slice: string };
      const idle = this.slots.filter((it) => !it.busy);
      const slot = idle.find((it) => it.job === job) ?? idle[0] ?? this.start();
      if (slot.job === job) send(slot, { slice });
      else void begin(slot, core.job_work(job), slice);
      Object.assign(slot, { job, busy: true });
    }
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => {
      this.slots.filter((it) => !it.busy).forEach((it) => this.end(it));
    }, IDLE_MILLISECONDS);
    this.listeners.forEach((listener) => listener());
  }

  private start(): Slot {
    const slot: Slot = { worker: new Worker(this.source), busy: false };
    slot.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(slot, data);
    slot.worker.onerror = ({ message }) => this.receive(slot, { failure: message });
    send(slot, { module: this.module });
    this.slots.push(slot);
    return slot;
  }

  private receive(slot: Slot, message: FromWorker): void {
    if (!slot.busy || slot.job === undefined) return;
    if (typeof message === "string") {
      core.merge_output(slot.job, message);
    } else if ("done" in message) {
      slot.busy = false;
      core.end_slice(slot.job);
    } else {
      core.stop_job(slot.job);
      this.onFailure(message.failure);
    }
    this.wake();
  }

  private end(slot: Slot): void {
    slot.worker.terminate();
    this.slots = this.slots.filter((it) => it !== slot);
    if (slot.busy && slot.job !== undefined) core.end_slice(slot.job);
    slot.busy = false;
  }
}

/** A worker cannot fetch anything in the middle of a slice, so it gets the weights before a job. */
async function begin(slot: Slot, work: string, slice: string): Promise<void> {
  const bytes = slot.hasWeights ? undefined : await weights();
  if (bytes) {
    send(slot, { weights: bytes });
    slot.hasWeights = true;
  }
  send(slot, { work });
  send(slot, { slice });
}

function send(slot: Slot, message: ToWorker): void {
  slot.worker.postMessage(message);
}
