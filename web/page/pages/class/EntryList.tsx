import { useMemo, useState } from "preact/hooks";

import { forfeit_text } from "../../../generated/core";
import { language } from "../../core/settings";
import { type Message, say, tr } from "../../core/text";
import { Icon, type IconName } from "../../ui/Icon";
import { type Entry, gathered, takenOut, withPlainPaths } from "./state";

/** An entry in the JSON of `check` for a class. */
interface Checked {
  findings: { diagnostics: Diagnostic[] } | null;
  fitness:
    | "plays"
    | { forfeits?: [number, unknown]; never_moves?: [number, unknown]; does_not_load?: Message }
    | null;
}

interface Diagnostic {
  severity: string;
  location: { row: number } | null;
  message: Message;
  advice: Message | null;
}

/** A file that is no listing at all can have a finding on every row. */
const MOST_FINDINGS = 10;

export function EntryList() {
  const { entries = [], check } = gathered.value ?? {};
  const checked = useMemo(() => {
    const json = check?.report("json", "en");
    return json ? (JSON.parse(json) as { entries: Checked[] }).entries : [];
  }, [check, check?.progress.value]);
  const isChecking = check?.isRunning.value ?? false;
  return (
    <>
      {isChecking && (
        <div class="row" style="flex-wrap:nowrap">
          <progress
            aria-label={tr("Trying the entries", "プログラムをためしています")}
            value={check?.progress.value.done}
            max={check?.progress.value.total ?? 1}
          />
          <button onClick={() => check?.stop()}>
            <Icon name="stop" />
            {tr("Stop", "止める")}
          </button>
        </div>
      )}
      <ul class="entries">
        {entries.map((entry, index) => (
          <Row key={entry.path} {...{ entry, index, isChecking }} checked={checked[index]} />
        ))}
      </ul>
    </>
  );
}

function verdict(
  { fitness, findings }: Partial<Checked>,
  isChecking: boolean,
): [string, IconName, string] {
  if (fitness === "plays" && findings?.diagnostics.some((it) => it.severity === "error")) {
    return ["warn", "warning", tr("Has errors", "エラーあり")];
  }
  if (fitness === "plays") return ["good", "check", tr("Plays", "打てます")];
  if (fitness?.forfeits) return ["warn", "warning", tr("Forfeits a game", "反則負けあり")];
  if (fitness) return ["bad", "close", tr("Cannot play", "打てません")];
  return ["", "pause", isChecking ? tr("Trying…", "ためし中…") : tr("Not tried", "ためす前")];
}

interface RowProps {
  entry: Entry;
  index: number;
  checked: Checked | undefined;
  isChecking: boolean;
}

function Row({ entry, index, checked, isChecking }: RowProps) {
  const [isOpen, setOpen] = useState(false);
  const name = withPlainPaths(entry.name);
  const isIn = !takenOut.value.includes(entry.path);
  const toggle = () => {
    const others = takenOut.value.filter((path) => path !== entry.path);
    takenOut.value = isIn ? [...others, entry.path] : others;
  };
  const [tone, icon, label] = verdict(checked ?? {}, isChecking);
  const findings = checked?.findings?.diagnostics ?? [];
  const fault = checked?.fitness === "plays" ? undefined : checked?.fitness;
  const forfeit = fault?.forfeits ?? fault?.never_moves;
  const why = forfeit
    ? forfeit_text(JSON.stringify(forfeit[1]), language.value)
    : fault?.does_not_load && say(fault.does_not_load);
  const original = gathered.value?.identical
    .find((group) => group.includes(entry.name))
    ?.find((other) => other !== entry.name);
  const same = original && withPlainPaths(original);
  const remark =
    why ||
    (findings[0] && say(findings[0].message)) ||
    (same && tr(`The same program as ${same}`, `${same} と同じプログラム`));
  return (
    <li class={isIn ? undefined : "out"}>
      <label>
        <input type="checkbox" checked={isIn} onChange={toggle} />
        <span class="visually-hidden">{tr(`Enter ${name}`, `${name} を出場させる`)}</span>
      </label>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <b>{name}</b>
          <span class={`badge ${tone}`}>
            <Icon name={icon} />
            {label}
          </span>
          <Icon name={isOpen ? "up" : "down"} />
          {remark && <small>{withPlainPaths(remark)}</small>}
        </summary>
        {isOpen && <Findings entry={entry} index={index} findings={findings} />}
      </details>
    </li>
  );
}

function Findings(props: { entry: Entry; index: number; findings: Diagnostic[] }) {
  const text = gathered.value?.core.text(props.index) ?? "";
  const rows = text.split(/\r\n|\r|\n/);
  return (
    <div class="stack findings">
      {props.findings.slice(0, MOST_FINDINGS).map(({ severity, location, message, advice }, at) => (
        <p key={at} class={severity === "error" ? "notice error" : "notice"}>
          <b>{severity === "error" ? tr("Error: ", "エラー: ") : tr("Warning: ", "注意: ")}</b>
          {say(message)}
          {advice && `\n${say(advice)}`}
          {location && <code>{rows[location.row - 1]?.slice(0, 300)}</code>}
        </p>
      ))}
      <p class="soft">{withPlainPaths(props.entry.path)}</p>
      <pre tabIndex={0}>{text.slice(0, 20_000)}</pre>
    </div>
  );
}
