import { useEffect } from "preact/hooks";

import { tr } from "../../core/text";
import { Icon, type IconName } from "../../ui/Icon";
import { Panel } from "../../ui/Panel";
import type { Input, Session } from "./session";

/** The inspector, which is open on the machine for as long as this is rendered. */
export function Inspector({ session }: { session: Session }) {
  const { inspector, is_paused } = session.state.value;
  useEffect(() => {
    const toggle = () => session.act((it) => it.input(JSON.stringify({ control: "E" })));
    toggle();
    return () => void toggle();
  }, []);
  const button = (label: string, input: Input, icon?: IconName, disabled = false) => (
    <button disabled={disabled} onClick={() => session.send(input)}>
      {icon && <Icon name={icon} />}
      {label}
    </button>
  );
  const whilePaused = (label: string, key: string, icon?: IconName) =>
    button(label, { key }, icon, !is_paused);
  return (
    // The keys stay with the machine, where the arrows step too.
    <div class="inspector" onMouseDown={(event) => event.preventDefault()}>
      <div class="inspector-keys">
        {is_paused
          ? button(tr("Continue", "続ける"), { control: "W" }, "play")
          : button(tr("Pause", "一時停止"), { control: "W" }, "pause")}
        {whilePaused(tr("Step", "1 命令進む"), "ArrowRight", "right")}
        {whilePaused(tr("Step back", "1 命令もどる"), "ArrowLeft", "left")}
        {button(tr("Slow motion", "ゆっくり"), { control: "O" })}
        {whilePaused(tr("Line above", "上の行"), "ArrowUp", "up")}
        {whilePaused(tr("Line below", "下の行"), "ArrowDown", "down")}
        {button(tr("Breakpoint", "止める印"), { text: "b" }, undefined, !is_paused)}
        {button(tr("Next view", "次の表示"), { control: "A" })}
        {whilePaused(tr("Show more", "続きを見る"), "Tab")}
      </div>
      {inspector && (
        <Panel
          panel={inspector}
          label={tr("Inspector", "インスペクター")}
          onPick={(column, row) => session.send({ click_panel: [column, row] })}
        />
      )}
    </div>
  );
}
