import { useState } from "preact/hooks";

import { machine_character, machine_glyph } from "../../../generated/core";
import { tr } from "../../core/text";
import { Arrows, HeldKey } from "./Pad";
import type { Session } from "./session";

const ascii = (text: string) => [...text].map((it) => it.charCodeAt(0));
const range = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

const LETTERS = `1234567890QWERTYUIOPASDFGHJKL"ZXCVBNM,:?`;

/** The machine's codes on each layer, ten to a row. */
const LAYERS = [
  { name: () => "ABC", codes: ascii(`${LETTERS}=+-*/()<>;`) },
  { name: () => "abc", codes: ascii(`${LETTERS.toLowerCase()}=+-*/()<>;`) },
  { name: () => tr("Signs", "記号"), codes: ascii("1234567890[]#$%&'!@.^|~_\\`{}") },
  { name: () => "カナ", codes: [...range(0xb1, 0xdf), ...range(0xa1, 0xb0)] },
  { name: () => tr("Pictures", "絵文字"), codes: [...range(0xe0, 0xff), ...range(0x80, 0xa0)] },
];

/** A character as the machine draws it. */
function Glyph({ code }: { code: number }) {
  const dots = [...machine_glyph(code)].flatMap((bits, y) =>
    range(0, 7).map((x) => (bits & (0x80 >> x) ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg viewBox="0 0 8 8" aria-hidden="true">
      <path d={dots.join("")} />
    </svg>
  );
}

interface Props {
  session: Session;
  /** Brings up the device's own keyboard. */
  onOwnKeyboard: () => void;
}

export function Keyboard({ session, onOwnKeyboard }: Props) {
  const [layer, setLayer] = useState(LAYERS[0]);
  const named = (key: string, label: string, face = label) => (
    <HeldKey session={session} types={{ key }} label={label} class="wide">
      {face}
    </HeldKey>
  );
  return (
    <div
      class="keyboard"
      role="group"
      aria-label={tr("Keyboard", "キーボード")}
      onMouseDown={(event) => event.preventDefault()}
    >
      <div class="layers">
        {LAYERS.map((it) => (
          <button key={it.name()} aria-pressed={it === layer} onClick={() => setLayer(it)}>
            {it.name()}
          </button>
        ))}
      </div>
      <div class="keys">
        {layer?.codes.map((code) => (
          <button
            key={code}
            aria-label={machine_character(code).trim() || `#${code.toString(16).toUpperCase()}`}
            onClick={() => session.send({ code })}
          >
            {code < 0x80 ? machine_character(code) : <Glyph code={code} />}
          </button>
        ))}
      </div>
      <div class="keys">
        <Arrows session={session} />
        <HeldKey session={session} holds="Space" types={{ text: " " }} class="wide">
          {tr("Space", "スペース")}
        </HeldKey>
        {named("Backspace", tr("Backspace", "1 文字消す"), "⌫")}
        {named("Enter", "Enter")}
      </div>
      <div class="row">
        <button
          aria-pressed={session.state.value.types_kana}
          onClick={() => session.send({ key: "KanaMode" })}
        >
          {tr("Romaji to kana", "ローマ字でカナ")}
        </button>
        <button class="touch-only" onClick={onOwnKeyboard}>
          {tr("Device keyboard", "いつものキーボード")}
        </button>
      </div>
    </div>
  );
}
