// Carries a transfer over Web Serial, which only Chromium's browsers have on every desktop.

import { Transfer } from "../../generated/core";

export interface SerialPort {
  open(options: { baudRate: number }): Promise<void>;
  close(): Promise<void>;
  /** After a damaged byte this is a new stream, and once the device has gone it is null. */
  readonly readable: ReadableStream<Uint8Array> | null;
  readonly writable: WritableStream<Uint8Array> | null;
}

export const serial = (navigator as { serial?: { requestPort(): Promise<SerialPort> } }).serial;

/** Bytes drive a transfer. This is only for its waits to end. */
const TICK_MILLISECONDS = 50;
const CLOSING_MILLISECONDS = 2000;

/** Steps `transfer` to its end over `port`, which is open, and then closes that. */
export async function converse(port: SerialPort, transfer: Transfer, onStep: () => void) {
  const writer = port.writable?.getWriter();
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  let isOver = false;
  let timer: ReturnType<typeof setInterval> | undefined;
  await new Promise<void>((end) => {
    const step = (arrived?: Uint8Array) => {
      if (isOver) return;
      const reply = transfer.step(arrived ?? new Uint8Array());
      if (reply.length > 0) writer?.write(reply).catch(lose);
      isOver = transfer.has_ended();
      if (isOver) end();
      else onStep();
    };
    const lose = () => {
      if (!isOver) transfer.lose_line();
      step();
    };
    const listen = async () => {
      while (!isOver && port.readable) {
        reader = port.readable.getReader();
        try {
          for (let it = await reader.read(); !it.done; it = await reader.read()) step(it.value);
          return;
        } catch {
          // The transfer will notice what was lost.
        } finally {
          reader.releaseLock();
        }
      }
    };
    timer = setInterval(step, TICK_MILLISECONDS);
    void listen().finally(lose);
  });
  clearInterval(timer);
  const close = async () => {
    await Promise.allSettled([reader?.cancel(), writer?.close()]);
    await port.close().catch(() => undefined);
  };
  await Promise.race([close(), new Promise((it) => setTimeout(it, CLOSING_MILLISECONDS))]);
}
