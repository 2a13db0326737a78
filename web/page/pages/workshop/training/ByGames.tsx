// A learner practises against a teacher or itself, while its curve grows and its beads or weights change.

import "../../../../../src/report/blocks.css";

import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { Look, workshop_board } from "../../../../generated/core";
import { nameOf } from "../../../core/players";
import { language } from "../../../core/settings";
import { onJobChange } from "../../../core/start";
import { type Message, messageOf, say, tr } from "../../../core/text";
import { Icon } from "../../../ui/Icon";
import { download } from "../../../ui/download";
import { versionOf } from "../tool";
import { Lesson, type Settings } from "./Lesson";
import { Tray, type TrayData } from "./Tray";
import { type RoomProps, destinationOf } from "./learners";
import { type Moment, TrainingRun } from "./run";

export function ByGames({ learner, game, onKept }: RoomProps) {
  const [run, setRun] = useState<TrainingRun>();
  const [error, setError] = useState<Message>();
  const [squares, setSquares] = useState<string[]>([]);
  useLayoutEffect(() => () => run?.dispose(), [run]);
  const boardAfter = (squares: string[]) =>
    JSON.parse(workshop_board(game, squares)) as { record: string; is_over: boolean };
  const look = boardAfter(squares).record || undefined;
  const start = (settings: Settings) => {
    const request = { player: learner, game, look, ...settings };
    try {
      setRun(new TrainingRun(request, destinationOf(learner), onKept));
      setError(undefined);
    } catch (thrown) {
      setError(messageOf(thrown));
    }
  };

  void run?.ticks.value;
  const isRunning = run?.isRunning.value ?? false;
  const moment = run?.moment(language.value);
  const isWatched = run !== undefined && run.request.look === look;
  const looked = useLook(isRunning ? undefined : { player: learner, game, look }, setError);
  const tray = (isWatched ? moment?.tray : undefined) ?? looked;
  const play = (square: string) => {
    if (!boardAfter([...squares, square]).is_over) setSquares([...squares, square]);
  };
  return (
    <>
      <Lesson {...{ learner, game, isRunning }} onStart={start} onStop={() => run?.stop()} />
      {error && (
        <p class="notice error" role="alert">
          {say(error)}
        </p>
      )}
      <div class="stage">
        <section class="card stack">
          <h2>{tr("The learning curve", "学習曲線")}</h2>
          {run && moment ? (
            <Curve run={run} moment={moment} />
          ) : (
            <p class="soft waiting">
              <Icon name="chart" />
              {tr(
                "Choose a teacher and press Train. Two lines will grow here: how well it plays against its teacher, and against somebody else.",
                "先生を選んで「学習させる」をおしてください。先生に対する強さと、ほかの相手に対する強さが、2 本の線になってのびていきます。",
              )}
            </p>
          )}
        </section>
        <section class="card stack mind">
          <h2>{tray ? say(tray.title) : tr("What it knows", "学んだこと")}</h2>
          {tray && <Tray tray={tray} onSquare={isRunning ? undefined : play} />}
          {tray && <p class="soft key">{say(tray.key)}</p>}
          {tray && !tray.has_weights && !isRunning && (
            <div class="row stepping">
              <p class="soft key grow">
                {tr(
                  "Press a square to look further on.",
                  "マスをおすと、その先の局面を見られます。",
                )}
              </p>
              <button
                aria-disabled={squares.length === 0}
                onClick={() => setSquares(squares.slice(0, -1))}
              >
                <Icon name="undo" />
                {tr("One move back", "1 手もどる")}
              </button>
            </div>
          )}
        </section>
      </div>
    </>
  );
}

export function Curve({ run, moment }: { run: TrainingRun; moment: Moment }) {
  const isRunning = run.isRunning.value;
  const outcome = isRunning ? undefined : run.outcome();
  const games = moment.games.toLocaleString("en");
  const count = tr(`${games} ${moment.games === 1 ? "game" : "games"}`, `${games} 試合`);
  const name = run.path && nameOf(run.path);
  const save = (format: "page" | "csv", ending: string) =>
    download(`${name}-training.${ending}`, run.report(format, language.value));
  const tone = outcome?.has_failed ? "error" : outcome?.is_better ? "good" : "";
  return (
    <>
      {/* The core escapes every name that it puts into a figure. */}
      <div class="report" dangerouslySetInnerHTML={{ __html: moment.curve }} />
      <div class="row time">
        {isRunning ? (
          <progress
            aria-label={tr("Progress", "進みぐあい")}
            value={moment.games}
            max={run.request.games}
          />
        ) : (
          <input
            type="range"
            aria-label={tr("Go back in time", "学習のとちゅうにもどって見る")}
            aria-valuetext={count}
            max={moment.stages}
            value={Math.min(run.stage.value, moment.stages)}
            onInput={(event) => (run.stage.value = Number(event.currentTarget.value))}
          />
        )}
        <b>{count}</b>
      </div>
      {run.notes.map((note, index) => (
        <p key={index} class="notice">
          {say(note)}
        </p>
      ))}
      <div role="status">
        {outcome && (
          <p class={`notice findings ${tone}`}>
            <b>{say(outcome.findings[0])}</b> {outcome.findings.slice(1).map(say).join(" ")}
          </p>
        )}
      </div>
      {outcome && name && (
        <div class="row saved">
          <p class="grow">
            <Icon name="check" />
            {tr(
              `Kept as your player “${name}”.`,
              `自分のプレイヤー「${name}」として保存しました。`,
            )}
          </p>
          <button class="quiet" onClick={() => save("page", "html")}>
            <Icon name="download" />
            {tr("Report", "レポート")}
          </button>
          <button class="quiet" onClick={() => save("csv", "csv")}>
            <Icon name="download" />
            CSV
          </button>
        </div>
      )}
    </>
  );
}

interface LookRequest {
  player: string;
  game: string;
  look: string | undefined;
}

/** What a learner knows of a position. The last answer stays until the next has come. */
function useLook(request: LookRequest | undefined, onError: (error: Message) => void) {
  const [tray, setTray] = useState<TrayData>();
  const json = request && JSON.stringify(request);
  useEffect(() => {
    if (!json) return;
    try {
      const look = new Look(json);
      const unsubscribe = onJobChange(() => {
        const answer = look.tray();
        if (!answer) return;
        unsubscribe();
        setTray(JSON.parse(answer) as TrayData);
      });
      return () => (unsubscribe(), look.free());
    } catch (thrown) {
      onError(messageOf(thrown));
    }
  }, [json, request && versionOf(request.player)]);
  return tray;
}
