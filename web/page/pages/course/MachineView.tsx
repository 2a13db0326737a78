// A lesson's program on the machine's screen, with arrows for touch.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { LessonMachine } from "../../../generated/core";
import { type Message, say, tr } from "../../core/text";
import { Icon } from "../../ui/Icon";
import { Arrows } from "../machine/Pad";
import { Screen } from "../machine/Screen";
import type { Input, Picture, Session } from "../machine/session";
import { useFrames } from "./frames";

interface Model {
  is_running: boolean;
  caption: Message;
  columns: number;
  text: string;
  cursor: number | null;
}

export function MachineView({ machine, onRun }: { machine: LessonMachine; onRun: () => void }) {
  const [json, act] = useFrames(machine);
  const { is_running, caption, columns, text, cursor } = JSON.parse(json) as Model;
  const field = useRef<HTMLTextAreaElement>(null);
  const picture = useSignal<Picture | undefined>(undefined);
  useLayoutEffect(() => {
    const dots = machine.dots();
    picture.value = { columns, text, dots, cursor: cursor ?? undefined, has_narrow_cursor: false };
  }, [json]);
  const send = (input: Input) => act(() => machine.input(JSON.stringify(input)));
  // This is all of a session that the screen and the arrows use.
  const session = { picture, send, run: onRun } as unknown as Session;
  const stop = () => {
    send({ key: "Escape" });
    field.current?.focus();
  };
  return (
    <div class="machine-page">
      <div class="computer">
        <Screen session={session} field={field} />
        <p class="caption">
          {say(caption) ||
            (is_running
              ? tr("Hold an arrow, on the keyboard or here.", "矢印をおしてみましょう。")
              : "")}
        </p>
        <div class="pad">
          <div class="arrows">
            <Arrows session={session} />
          </div>
          <button class="halt" disabled={!is_running} onClick={stop}>
            <Icon name="stop" />
            {tr("Stop", "止める")}
          </button>
        </div>
      </div>
    </div>
  );
}
