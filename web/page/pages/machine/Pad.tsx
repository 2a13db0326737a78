import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { tr } from "../../core/text";
import { Icon } from "../../ui/Icon";
import type { Held, Input, Session } from "./session";

const [REPEAT_AFTER_MS, REPEAT_MS] = [450, 90];

interface KeyProps {
  session: Session;
  /** What it types, again and again while it is held. */
  types?: Input;
  holds?: Held;
  label?: string;
  class?: string;
  children?: ComponentChildren;
}

/** A key that can be held, each by its own finger, and that leaves the focus where it is. */
export function HeldKey({ session, types, holds, label, children, ...rest }: KeyProps) {
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const type = (delay: number) => {
    if (types) session.send(types);
    timer.current = setTimeout(type, delay, REPEAT_MS);
  };
  const press = () => {
    if (timer.current !== undefined) return;
    type(REPEAT_AFTER_MS);
    if (holds) session.send({ press: holds });
  };
  const release = () => {
    if (timer.current === undefined) return;
    clearTimeout(timer.current);
    timer.current = undefined;
    if (holds) session.send({ release: holds });
  };
  useEffect(() => release, []);
  const onKey = (act: () => void) => (event: KeyboardEvent) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    act();
  };
  return (
    <button
      class={`held ${rest.class ?? ""}`}
      aria-label={label}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        press();
      }}
      onLostPointerCapture={release}
      onPointerUp={release}
      onKeyDown={onKey(press)}
      onKeyUp={onKey(release)}
      onBlur={release}
      // A screen reader clicks with neither a pointer nor a key.
      onClick={(event) => event.detail === 0 && (press(), release())}
      onMouseDown={(event) => event.preventDefault()}
      onContextMenu={(event) => event.preventDefault()}
    >
      {children}
    </button>
  );
}

export function Arrows({ session }: { session: Session }) {
  const arrows = [
    ["Left", "left", tr("Left", "左")],
    ["Up", "up", tr("Up", "上")],
    ["Down", "down", tr("Down", "下")],
    ["Right", "right", tr("Right", "右")],
  ] as const;
  return (
    <>
      {arrows.map(([holds, icon, label]) => (
        <HeldKey
          key={holds}
          class={icon}
          types={{ key: `Arrow${holds}` }}
          {...{ session, holds, label }}
        >
          <Icon name={icon} />
        </HeldKey>
      ))}
    </>
  );
}

export function Pad({ session }: { session: Session }) {
  const { led } = session.state.value;
  return (
    <div class="pad" role="group" aria-label={tr("Pad", "コントローラー")}>
      <div class="arrows">
        <Arrows session={session} />
      </div>
      <div class="actions">
        <span
          class={led ? "led lit" : "led"}
          role="img"
          aria-label={led ? tr("LED on", "LED 点灯") : tr("LED off", "LED 消灯")}
        >
          LED
        </span>
        <HeldKey session={session} holds="Board" class="small">
          {tr("Button", "ボタン")}
        </HeldKey>
        <HeldKey session={session} holds="X" types={{ text: "x" }}>
          X
        </HeldKey>
        <HeldKey session={session} holds="Space" types={{ text: " " }} class="space">
          {tr("Space", "スペース")}
        </HeldKey>
      </div>
    </div>
  );
}
