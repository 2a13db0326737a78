import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { tr } from "../../core/text";
import type { Held, Picture, Session } from "./session";

/** Dots are drawn as squares at this width and then scaled, so they stay even at any size. */
const CANVAS_WIDTH = 1024;
/** As pixels in memory: alpha, blue, green, red. */
const [INK, PAPER] = [0xfff4f8f4, 0xff0d0f0a];

/** Tab is not among them: it always leaves. */
const NAMED_KEYS =
  /^(Arrow(Left|Right|Up|Down)|Backspace|Delete|End|Enter|Escape|Home|Insert|Page(Up|Down))$/;
const HELD: Record<string, Held | undefined> = {
  ArrowLeft: "Left",
  ArrowRight: "Right",
  ArrowUp: "Up",
  ArrowDown: "Down",
  " ": "Space",
  x: "X",
  X: "X",
};

function draw(canvas: HTMLCanvasElement, small: HTMLCanvasElement, { columns, dots }: Picture) {
  const image = new ImageData(columns * 8, dots.length / columns);
  const pixels = new Uint32Array(image.data.buffer);
  dots.forEach((bits, index) => {
    const cell = index >> 3;
    const y = Math.floor(cell / columns) * 8 + (index & 7);
    const start = y * image.width + (cell % columns) * 8;
    for (let x = 0; x < 8; x++) pixels[start + x] = bits & (0x80 >> x) ? INK : PAPER;
  });
  if (small.width !== image.width) [small.width, small.height] = [image.width, image.height];
  small.getContext("2d")?.putImageData(image, 0, 0);
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) return;
  context.imageSmoothingEnabled = false;
  context.drawImage(small, 0, 0, canvas.width, canvas.height);
}

/** On a touch screen the field keeps the device's keyboard down, except from now until it is left. */
export function raiseKeyboard(field: HTMLTextAreaElement): void {
  field.blur();
  field.inputMode = "text";
  field.focus();
  field.addEventListener("blur", () => (field.inputMode = "none"), { once: true });
}

interface Props {
  session: Session;
  /** The text field that takes the keys. Input methods work only in a real one. */
  field: RefObject<HTMLTextAreaElement | null>;
}

export function Screen({ session, field }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [small] = useState(() => document.createElement("canvas"));
  const [held] = useState(() => new Map<string, Held>());
  const [composed, setComposed] = useState("");
  const picture = session.picture.value;
  useLayoutEffect(() => {
    if (canvas.current && picture) draw(canvas.current, small, picture);
  }, [picture]);

  const release = (code: string) => {
    const button = held.get(code);
    if (button && held.delete(code)) session.send({ release: button });
  };
  const releaseAll = () => [...held.keys()].forEach(release);
  useEffect(() => field.current?.focus({ preventScroll: true }), []);

  const onKeyDown = (event: KeyboardEvent) => {
    const { key, shiftKey } = event;
    // Safari sends the Enter that ends a composition after it has ended, and marks it only thus.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      // Characters typed with AltGr or Option arrive as input; the rest is the browser's.
      if (key === "Enter" && !event.altKey) session.run();
      else return;
    } else if (NAMED_KEYS.test(key)) {
      session.send({ key: key === "Enter" && shiftKey ? "SplitLine" : key });
    } else if (key.length === 1) {
      // Shift alone makes small letters, so Caps Lock changes nothing.
      const isLetter = /[a-z]/i.test(key) && event.getModifierState("CapsLock");
      session.send({ text: !isLetter ? key : shiftKey ? key.toUpperCase() : key.toLowerCase() });
    } else return;
    event.preventDefault();
    const button = HELD[key];
    if (button && !held.has(event.code)) {
      held.set(event.code, button);
      session.send({ press: button });
    }
  };
  const takeText = ({ currentTarget }: { currentTarget: HTMLTextAreaElement }) => {
    if (currentTarget.value) session.send({ text: currentTarget.value });
    currentTarget.value = "";
    setComposed("");
  };

  const columns = picture?.columns ?? 32;
  const cursor = picture?.cursor;
  const [column, row] = [(cursor ?? 0) % columns, Math.floor((cursor ?? 0) / columns)];
  const onClick = (event: MouseEvent) => {
    const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const cell = (distance: number) => Math.max(0, Math.floor((distance / box.width) * columns));
    // The click that only brings the keys back here leaves the cursor where it was.
    if (document.activeElement !== field.current)
      return field.current?.focus({ preventScroll: true });
    session.send({ click_screen: [cell(event.clientX - box.left), cell(event.clientY - box.top)] });
  };
  return (
    <div
      class="screen"
      style={{ "--columns": columns, "--column": column, "--row": row }}
      onMouseDown={(event) => event.preventDefault()}
      onClick={onClick}
    >
      <canvas ref={canvas} width={CANVAS_WIDTH} height={CANVAS_WIDTH * 0.75} aria-hidden="true" />
      <textarea
        ref={field}
        aria-label={tr("Type on the machine", "マシンに入力")}
        aria-describedby="screen-text"
        inputMode={matchMedia("(pointer: coarse)").matches ? "none" : "text"}
        autocapitalize="off"
        autocomplete="off"
        autocorrect="off"
        spellcheck={false}
        onKeyDown={onKeyDown}
        onKeyUp={(event) => release(event.code)}
        onBlur={releaseAll}
        onInput={(it) => (it.isComposing ? setComposed(it.currentTarget.value) : takeText(it))}
        onCompositionEnd={takeText}
        onPaste={(event) => {
          event.preventDefault();
          session.send({ paste: event.clipboardData?.getData("text") ?? "" });
        }}
      />
      {/* The key starts the blink afresh at each move, so that the cursor can be followed. */}
      {cursor !== undefined && (
        <span key={cursor} class={picture?.has_narrow_cursor ? "cursor narrow" : "cursor"} />
      )}
      {composed && <span class="composed">{composed}</span>}
      <pre id="screen-text" class="visually-hidden">
        {picture?.text}
      </pre>
    </div>
  );
}
