// Sending a program to a real board, and fetching one from it.

import { useState } from "preact/hooks";

import { tr } from "../core/text";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { serial } from "./port";
import { useTransfer } from "./useTransfer";

const SLOTS = [0, 1, 2, 3];

interface Props {
  /** The program to send. */
  path: string;
  onListing: (text: string) => void;
  onClose: () => void;
}

export function BoardDialog({ path, onListing, onClose }: Props) {
  const [slot, setSlot] = useState<number | null>(null);
  const { start, isBusy, view } = useTransfer(onListing);
  return (
    <Dialog title={tr("A real board", "本物のマシン")} onClose={onClose}>
      <p class="soft">{advice()}</p>
      <label class="field">
        {tr("Where on the board", "マシンのどこ")}
        <select
          disabled={isBusy}
          onChange={({ currentTarget: { value } }) => setSlot(value ? Number(value) : null)}
        >
          <option value="">{tr("Its memory, with no saving", "メモリー (保存はしない)")}</option>
          {SLOTS.map((it) => (
            <option key={it} value={it}>
              {tr(`Slot ${it}`, `スロット ${it}`)}
            </option>
          ))}
        </select>
      </label>
      <div class="row">
        <button
          class="primary"
          disabled={isBusy}
          onClick={() => start({ send: { file: path, slot } })}
        >
          <Icon name="upload" />
          {tr("Send to the board", "マシンに送る")}
        </button>
        <button disabled={isBusy} onClick={() => start({ receive: { slot } })}>
          <Icon name="download" />
          {tr("Fetch from the board", "マシンから受け取る")}
        </button>
      </div>
      {view}
    </Dialog>
  );
}

/** Writes the slots in the folder `disk` into a board's. It shows nothing where it could not. */
export function SendSlots({ disk }: { disk: string }) {
  const { start, isBusy, view } = useTransfer();
  if (!serial) return null;
  return (
    <div class="stack">
      <p class="soft">{advice()}</p>
      <button disabled={isBusy} onClick={() => start({ send_slots: { disk } })}>
        <Icon name="chip" />
        {tr("Write it into a real board's slots", "本物のマシンのスロットに書きこむ")}
      </button>
      {view}
    </div>
  );
}

function advice(): string {
  return tr(
    "Plug the board in with its USB serial adapter, and switch it on. Whatever is replaced on the board is first copied to this browser, where the machine's Open finds it.",
    "本物のマシンを USB シリアルアダプターでつないで、電源を入れてください。上書きされるプログラムは、先にこのブラウザーにコピーします。「マシン」の「開く」から取り出せます。",
  );
}
