// A person plays a learner game after game, and sees what it makes of each.

import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";

import { type Table, Teaching } from "../../../../generated/core";
import { nameOf } from "../../../core/players";
import { type Message, messageOf, say, tr } from "../../../core/text";
import { Board } from "../../../ui/Board";
import { Icon, type IconName } from "../../../ui/Icon";
import { type Model, useTable } from "../../table/model";
import { Tray, type TrayData } from "./Tray";
import { type RoomProps, destinationOf } from "./learners";

/** What web/src/workshop/training.rs adds to a table's model. */
interface Shown extends Model {
  tray: [TrayData, Message] | null;
  summary: Message;
  failure: Message | null;
  path: string | null;
}

export function ByHand({ learner, game, onKept }: RoomProps) {
  const opened = useMemo(() => {
    try {
      const request = { player: learner, against: "human", game };
      return new Teaching(JSON.stringify(request), destinationOf(learner));
    } catch (error) {
      return messageOf(error);
    }
  }, []);
  useLayoutEffect(() => () => (opened instanceof Teaching ? opened.free() : undefined), []);
  return opened instanceof Teaching ? (
    <Games teaching={opened} onKept={onKept} />
  ) : (
    <p class="notice error" role="alert">
      {say(opened)}
    </p>
  );
}

function Games({ teaching, onKept }: { teaching: Teaching; onKept: RoomProps["onKept"] }) {
  // It has all the methods by which a table is driven.
  const driver = useTable(teaching as unknown as Table);
  const model = driver.model as Shown;
  const { path, failure } = model;
  useEffect(() => void (path && onKept(path)), [path]);
  const button = (action: string, icon: IconName, isPrimary = false) => {
    const it = model.buttons.find((it) => it.action === action);
    return (
      it && (
        <button
          class={isPrimary ? "primary" : undefined}
          aria-disabled={!it.is_enabled}
          onClick={() => it.is_enabled && driver.perform(action)}
        >
          <Icon name={icon} />
          {say(it.label)}
        </button>
      )
    );
  };
  const [tray, caption] = model.tray ?? [];
  const trouble = failure ?? driver.notice;
  return (
    <div class="stage by-hand">
      <section class="card stack">
        <h2>
          {model.sides
            .map(({ side, name, count }) => `${say(side)}: ${say(name)} ${count ?? ""}`)
            .join(tr(" v ", " 対 "))}
        </h2>
        <Board board={model.board} onSquare={(square) => driver.perform({ square })} />
        <p class="status" role="status">
          {say(model.status)}
        </p>
        {trouble && (
          <p class="notice error" role="alert">
            {say(trouble)}
          </p>
        )}
        <div class="row actions">
          {button("new_game", "plus", model.result !== null)}
          {button("swap", "swap")}
          {button("undo", "undo")}
        </div>
      </section>
      <section class="card stack mind">
        <h2>
          {tray ? say(tray.title) : tr("What it knows", "学んだこと")}{" "}
          {caption && <small class="soft">{say(caption)}</small>}
        </h2>
        {tray && <Tray tray={tray} />}
        <div class="row actions">
          {button("previous", "left")}
          {button("next", "right")}
        </div>
        {tray && <p class="soft key">{say(tray.key)}</p>}
        <p class="soft key summary">
          {say(model.summary)}{" "}
          {path &&
            tr(
              `It is kept as your player “${nameOf(path)}”.`,
              `自分のプレイヤー「${nameOf(path)}」として保存しています。`,
            )}
        </p>
      </section>
    </div>
  );
}
