// The tools that are a form, a long run and a report: a match, a sweep and an audit.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import {
  workshop_audit_boards,
  workshop_parameters,
  workshop_variation,
} from "../../../generated/core";
import { files } from "../../core/files";
import { type Game, nameOf } from "../../core/players";
import { language } from "../../core/settings";
import { type Message, messageOf, say, tr } from "../../core/text";
import { Icon } from "../../ui/Icon";
import { PlayerSelect } from "../../ui/PlayerSelect";
import { Report, useCommand } from "../../ui/Report";
import { type Variety, VarietyFields } from "../../ui/VarietyFields";
import { download } from "../../ui/download";
import { type ToolProps, versionOf } from "./tool";

export function Match({ path, game }: ToolProps) {
  const [opponent, setOpponent] = useState("random");
  return (
    <Experiment
      command="logged-match"
      path={path}
      about={tr(
        "Is it stronger? Let it play many games, going first and second in turn.",
        "強くなったでしょうか。先手と後手を交代しながら、何試合も戦わせます。",
      )}
      action={tr("Run the match", "対戦させる")}
      request={(form) => ({ players: [path, opponent], game, ...contestOf(form) })}
    >
      <Opponent game={game} value={opponent} onChange={setOpponent} />
      <Contest game={game} games={tr("Games", "試合の数")} />
    </Experiment>
  );
}

interface Parameter {
  name: string;
  letter: string;
  line: number;
  value: number;
}

const SMALLEST = -32768;
const LARGEST = 32767;

export function Sweep({ path, game, isShown }: ToolProps) {
  const [opponent, setOpponent] = useState("random");
  const [name, setName] = useState<string>();
  const parameters = useMemo(
    () => JSON.parse(workshop_parameters(files.read(path) ?? new Uint8Array())) as Parameter[],
    [isShown && versionOf(path)],
  );
  const parameter = parameters.find((it) => it.name === name) ?? parameters[0];
  // At first it tries the listing's own value, and four more on each side.
  const value = parameter?.value ?? 0;
  const step = Math.max(1, Math.round(Math.abs(value) / 4));
  const range = [
    { name: "from", label: tr("From", "はじめの値"), value: Math.max(value - 4 * step, SMALLEST) },
    { name: "to", label: tr("To", "終わりの値"), value: Math.min(value + 4 * step, LARGEST) },
    { name: "step", label: tr("Step", "ふやす数"), value: step, min: 1 },
  ];
  const request = (form: FormData) => {
    const [from, to, by] = range.map((it) => Number(form.get(it.name)));
    const vary: unknown = JSON.parse(workshop_variation(`${parameter?.name}=${from}..${to}:${by}`));
    return { player: path, vary: [vary], against: [opponent], game, ...contestOf(form) };
  };
  return (
    <Experiment
      command="sweep"
      path={path}
      about={
        parameter
          ? tr(
              "Which number is best? Try many values of one parameter, and compare them.",
              "どの数がいちばん強いでしょうか。パラメーターの値をいろいろ変えて、比べます。",
            )
          : tr(
              "This player has no parameter yet. Start a line by giving a variable a plain number, as in 5 C=10:'CORNER",
              "このプレイヤーには、まだパラメーターがありません。5 C=10:'CORNER のように、行のはじめで変数に数を入れてください。",
            )
      }
      action={tr("Run the sweep", "値をためす")}
      request={parameter && request}
    >
      <label class="field wide">
        {tr("Parameter", "パラメーター")}
        <select value={parameter?.name} onChange={(event) => setName(event.currentTarget.value)}>
          {parameters.map(({ name, letter, line, value }) => (
            <option key={name} value={name}>
              {name} ({tr(`line ${line}`, `${line} 行目`)}: {letter}={value})
            </option>
          ))}
        </select>
      </label>
      {range.map((it) => (
        <NumberField key={`${parameter?.name}/${it.name}`} min={SMALLEST} max={LARGEST} {...it} />
      ))}
      <Opponent game={game} value={opponent} onChange={setOpponent} />
      <Contest game={game} games={tr("Games each", "試合の数")} />
    </Experiment>
  );
}

export function Audit({ path, game }: ToolProps) {
  const boards = useMemo(() => workshop_audit_boards(game), [game]);
  return (
    <Experiment
      command="audit"
      path={path}
      about={tr(
        "Where does it go wrong? Try every way to play against it, and find the games that it loses.",
        "どこでまちがえるのでしょうか。相手の打ち方を全部ためして、負ける手順をさがします。",
      )}
      action={tr("Run the audit", "弱点をさがす")}
      request={(form) => ({ player: path, game, board: form.get("board"), all: form.has("all") })}
    >
      {boards.length > 1 && (
        <label class="field wide">
          {tr("Small board", "小さいボード")}
          <select name="board">
            {boards.map((name) => (
              <option key={name} selected={name === "4x4" || undefined}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      <label class="row wide">
        <input type="checkbox" name="all" />
        {tr("List all that it finds", "見つけたものを全部出す")}
      </label>
    </Experiment>
  );
}

export function Losses({ path, game }: ToolProps) {
  const [opponent, setOpponent] = useState(path);
  return (
    <Experiment
      command="losses"
      path={path}
      about={tr(
        "Where does it lose its discs? Review many of its games, and see its worst moves.",
        "どこで損をしているのでしょうか。たくさんの試合をふり返って、大きなミスを見つけます。",
      )}
      action={tr("Find its losses", "損を調べる")}
      request={(form) => ({ player: path, against: opponent, game, ...contestOf(form) })}
    >
      <Opponent game={game} value={opponent} onChange={setOpponent} />
      <Contest game={game} games={tr("Games", "試合の数")} />
    </Experiment>
  );
}

interface ExperimentProps {
  command: string;
  path: string;
  about: string;
  action: string;
  /** Left out while there is nothing to run. */
  request?: (form: FormData) => object;
  children: ComponentChildren;
}

function Experiment({ command, path, about, action, request, children }: ExperimentProps) {
  const [run, start] = useCommand();
  const [error, setError] = useState<Message>();
  const [tested, setTested] = useState<string>();
  const version = versionOf(path);
  const isDone = run !== undefined && !run.isRunning.value && !run.error.value;
  const hasTable = useMemo(() => isDone && Boolean(run.report("csv", "en")), [run, isDone]);
  const outcome = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Whoever started it from the editor is still at work there.
    if (!document.activeElement?.closest(".editor")) {
      outcome.current?.scrollIntoView({ block: "nearest" });
    }
  }, [run]);
  const submit = (form: HTMLFormElement) => {
    if (!request) return;
    try {
      start(command, request(new FormData(form)));
      setTested(version);
      setError(undefined);
    } catch (thrown) {
      setError(messageOf(thrown));
    }
  };
  const stem = `${nameOf(path)}-${command.replace("logged-", "")}`;
  const save = (format: "page" | "csv", ending: string) =>
    download(`${stem}.${ending}`, run?.report(format, language.value) ?? "");
  return (
    <div class="stack">
      {!(run && request) && <p class="soft">{about}</p>}
      {request && (
        <form class="fields" onSubmit={(it) => (it.preventDefault(), submit(it.currentTarget))}>
          {children}
          <button class="primary">
            <Icon name="play" />
            {action}
          </button>
        </form>
      )}
      {error && (
        <p class="notice error" role="alert">
          {say(error)}
        </p>
      )}
      {run && tested !== version && (
        <p class="notice">
          {tr(
            "You have changed the program since this run began.",
            "これは、プログラムを書きかえる前の結果です。",
          )}
        </p>
      )}
      {run && (
        <div ref={outcome} class={`outcome ${command}`}>
          <Report run={run} />
        </div>
      )}
      {isDone && (
        <div class="row">
          <button onClick={() => save("page", "html")}>
            <Icon name="download" />
            {tr("Save the report", "レポートを保存")}
          </button>
          {hasTable && (
            <button onClick={() => save("csv", "csv")}>
              <Icon name="download" />
              {tr("Save the CSV", "CSV を保存")}
            </button>
          )}
        </div>
      )}
    </div>
  );
}

function Opponent(props: { game: Game; value: string; onChange: (player: string) => void }) {
  return (
    <div class="wide">
      <PlayerSelect label={tr("Against", "相手")} {...props} />
    </div>
  );
}

function Contest({ game, games }: { game: Game; games: string }) {
  const [variety, setVariety] = useState<Variety>({ noise: 0 });
  return (
    <>
      <NumberField name="games" label={games} value={200} min={2} max={100_000} />
      {/* Without them, two players that draw no random numbers would repeat the same two games. */}
      <NumberField
        name="opening"
        label={tr("Random opening", "ランダムな手")}
        value={game === "reversi" ? 4 : 0}
        min={0}
        max={game === "reversi" ? 40 : 4}
        disabled={variety.openings !== undefined}
      />
      <VarietyFields value={variety} onChange={setVariety} />
      <input type="hidden" name="variety" value={JSON.stringify(variety)} />
    </>
  );
}

function contestOf(form: FormData) {
  const variety = JSON.parse(form.get("variety") as string) as Variety;
  return { games: Number(form.get("games")), opening: Number(form.get("opening")), ...variety };
}

interface NumberProps {
  name: string;
  label: string;
  /** What it holds until the user types another. */
  value: number;
  min: number;
  max: number;
  disabled?: boolean;
}

function NumberField({ label, value, ...input }: NumberProps) {
  return (
    <label class="field">
      {label}
      <input type="number" required defaultValue={String(value)} {...input} />
    </label>
  );
}
