// Two further ways to vary the games of a contest, folded away since few will need them.

import { useRef, useState } from "preact/hooks";

import { files } from "../core/files";
import { tr } from "../core/text";
import { Icon } from "./Icon";
import "./variety.css";

/** These are fields of a contest's request. */
export interface Variety {
  noise: number;
  /** The path of a scratch file. */
  openings?: string;
}

/** One move in so many is random. */
const NOISES = [20, 10, 5, 2];
const MOST_MEGABYTES = 4;

export function VarietyFields(props: { value: Variety; onChange: (value: Variety) => void }) {
  const { value, onChange } = props;
  const { noise, openings } = value;
  const input = useRef<HTMLInputElement>(null);
  const [isOpen, setOpen] = useState(noise > 0 || openings !== undefined);
  const [isRefused, setRefused] = useState(false);
  const take = async (file: File) => {
    const isSmall = file.size <= MOST_MEGABYTES << 20;
    const contents = isSmall ? await file.arrayBuffer().catch(() => undefined) : undefined;
    setRefused(!contents);
    if (!contents) return;
    files.write(`/${file.name}`, new Uint8Array(contents));
    onChange({ noise, openings: `/${file.name}` });
  };
  return (
    <details class="variety" open={isOpen} onToggle={(it) => setOpen(it.currentTarget.open)}>
      <summary>{tr("More ways to vary the games", "試合に変化をつける")}</summary>
      <div class="stack">
        <label class="field">
          {tr("Noise: random moves during the game", "ノイズ (試合中のランダムな手)")}
          <select
            value={noise}
            onChange={(it) => onChange({ ...value, noise: Number(it.currentTarget.value) })}
          >
            <option value={0}>{tr("None", "なし")}</option>
            {NOISES.map((moves) => (
              <option key={moves} value={1 / moves}>
                {tr(`One move in ${moves}`, `${moves} 手に 1 手`)}
              </option>
            ))}
          </select>
        </label>
        {openings === undefined ? (
          <button type="button" onClick={() => input.current?.click()}>
            {tr("Choose a file of openings", "はじめ方のファイルを選ぶ")}
          </button>
        ) : (
          <button type="button" onClick={() => onChange({ noise })}>
            <Icon name="close" />
            {tr(`Stop using ${openings.slice(1)}`, `${openings.slice(1)} を使うのをやめる`)}
          </button>
        )}
        <small class="soft">
          {tr(
            "Games then start from its records, one to a line, such as f5d6c3.",
            "f5d6c3 のような手の記録を 1 つずつ改行して書いておくと、その続きから試合をします。",
          )}
        </small>
        {isRefused && (
          <p class="notice error" role="alert">
            {tr(
              `That file cannot be read. It may be ${MOST_MEGABYTES} MB at most.`,
              `そのファイルは読めません。読めるのは ${MOST_MEGABYTES} MB までです。`,
            )}
          </p>
        )}
        <input
          ref={input}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file) void take(file);
            currentTarget.value = "";
          }}
        />
      </div>
    </details>
  );
}
