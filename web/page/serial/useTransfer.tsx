// One transfer at a time, and what the user sees of it.

import "./serial.css";

import { useEffect, useRef, useState } from "preact/hooks";

import { Transfer, why_no_port } from "../../generated/core";
import { type Message, messageOf, say, tr } from "../core/text";
import { Icon } from "../ui/Icon";
import { type SerialPort, converse, serial } from "./port";

/** The core's `commands::transfer::Request`. */
export type Request =
  | { send: { file: string; slot: number | null } }
  | { send_slots: { disk: string } }
  | { receive: { slot: number | null } };

interface Stage {
  title: Message;
  done: number;
}

interface Ending {
  notes: Message[];
  error: Message | null;
  listing: string | null;
  verdict: Message | null;
  remarks: Message[];
}

/** The port that last worked, so that the browser need not ask each time. */
let known: SerialPort | undefined;

export function useTransfer(onListing?: (text: string) => void) {
  const [stage, setStage] = useState<Stage>();
  const [ending, setEnding] = useState<Partial<Ending>>();
  const running = useRef<Transfer>(undefined);
  const stop = () => running.current?.stop();
  useEffect(() => stop, []);

  const carryOut = async (transfer: Transfer): Promise<Partial<Ending> | undefined> => {
    // Closing the browser's list of ports is no error.
    const port = known ?? (await serial?.requestPort().catch(() => undefined));
    known = undefined;
    if (!port) return undefined;
    try {
      await port.open({ baudRate: Transfer.baud() });
    } catch {
      return { error: JSON.parse(why_no_port()) as Message };
    }
    await converse(port, transfer, () => setStage(JSON.parse(transfer.stage()) as Stage));
    const result = JSON.parse(transfer.ending()) as Ending;
    if (!result.error) known = port;
    if (result.listing !== null) onListing?.(result.listing);
    return result;
  };
  const start = async (request: Request) => {
    if (running.current) return;
    setEnding(undefined);
    try {
      running.current = new Transfer(JSON.stringify(request));
      setEnding(await carryOut(running.current));
    } catch (thrown) {
      setEnding({ error: messageOf(thrown) });
    }
    running.current?.free();
    running.current = undefined;
    setStage(undefined);
  };

  const view = (
    <div class="stack transfer" role="status">
      {stage && (
        <div class="row">
          <label class="field grow">
            {say(stage.title)}
            <progress value={stage.done} />
          </label>
          <button onClick={stop}>
            <Icon name="stop" />
            {tr("Stop", "止める")}
          </button>
        </div>
      )}
      {ending?.error && <p class="notice error">{say(ending.error)}</p>}
      {ending?.verdict && <p class="notice good">{say(ending.verdict)}</p>}
      {[...(ending?.notes ?? []), ...(ending?.remarks ?? [])].map((it) => (
        <p key={it.english}>{say(it)}</p>
      ))}
    </div>
  );
  return { start: (request: Request) => void start(request), isBusy: stage !== undefined, view };
}
