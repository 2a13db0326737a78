import { useMemo, useState } from "preact/hooks";

import type { CommandRun } from "../../core/command";
import { language } from "../../core/settings";
import { tr } from "../../core/text";
import { href } from "../../shell/route";
import { Icon } from "../../ui/Icon";
import { Report } from "../../ui/Report";
import { download } from "../../ui/download";
import { ProjectorButtons } from "../table/Projector";
import { type Tournament, withPlainPaths } from "./state";

/** A player in the JSON of `tournament`. */
interface Standing {
  name: string;
  path?: string;
  score: number | null;
}

function useStandings(run: CommandRun): Standing[] {
  return useMemo(() => {
    const json = run.report("json", "en");
    return json ? (JSON.parse(json) as { players: Standing[] }).players : [];
  }, [run, run.progress.value]);
}

export function Results({ tournament }: { tournament: Tournament }) {
  const { run } = tournament;
  const save = (name: string, format: "page" | "csv") => {
    const report = run.report(format, language.value);
    if (report !== undefined) download(name, report);
  };
  const isRunning = run.isRunning.value;
  return (
    <div class="columns results">
      <section class="card stack">
        <div class="row">
          <h1 class="grow">
            {isRunning ? tr("Standings so far", "とちゅうの順位") : tr("Results", "大会の結果")}
          </h1>
          <a class="button quiet" href={href(["class"])}>
            <Icon name="left" />
            {tr("Entries", "出場するプログラム")}
          </a>
        </div>
        <Report run={run} />
      </section>
      {!run.error.value && (
        <aside class="card stack">
          <h2>{tr("On a projector", "大きな画面で見せる")}</h2>
          <a class="button" href={href(["class", "standings"])}>
            <Icon name="fullscreen" />
            {tr("Show the standings", "順位を見せる")}
          </a>
          {!isRunning && (
            <>
              <Final tournament={tournament} />
              <h2>{tr("Keep the results", "結果を保存する")}</h2>
              <div class="pair">
                <button onClick={() => save("tournament.html", "page")}>
                  <Icon name="download" />
                  {tr("Report", "レポート")}
                </button>
                <button onClick={() => save("tournament.csv", "csv")}>
                  <Icon name="download" />
                  CSV
                </button>
              </div>
            </>
          )}
        </aside>
      )}
    </div>
  );
}

function finalAddress({ setup, listings }: Tournament, black: Standing, white: Standing): string {
  const player = ({ path, name }: Standing) => listings.get(path ?? name) ?? name;
  return href(["table"], {
    black: player(black),
    white: player(white),
    black_name: withPlainPaths(black.name),
    white_name: withPlainPaths(white.name),
    board: setup.board,
    opening: String(setup.opening),
    watch: "1",
    from: "class",
  });
}

function Final({ tournament }: { tournament: Tournament }) {
  const standings = useStandings(tournament.run);
  const [ranks, setRanks] = useState([0, 1]);
  const [black, white] = ranks.map((rank) => standings[rank]);
  if (!black || !white) return null;
  const labels = [tr("The final: first to move", "決勝の先手"), tr("Against", "決勝の後手")];
  return (
    <>
      {labels.map((label, seat) => (
        <label key={seat} class="field">
          {label}
          <select
            value={ranks[seat]}
            onChange={({ currentTarget: { value } }) =>
              setRanks(ranks.map((rank, at) => (at === seat ? Number(value) : rank)))
            }
          >
            {standings.map(({ name }, rank) => (
              <option key={name} value={rank}>
                {rank + 1}. {withPlainPaths(name)}
              </option>
            ))}
          </select>
        </label>
      ))}
      <a class="button primary" href={finalAddress(tournament, black, white)}>
        <Icon name="play" />
        {tr("Play the final", "決勝をはじめる")}
      </a>
    </>
  );
}

/** More rows than this in one column could not be read from the back of a room. */
const MOST_ROWS = 14;

export function Standings({ tournament }: { tournament: Tournament }) {
  const { run } = tournament;
  const standings = useStandings(run);
  const verdict = useMemo(() => {
    const innerHTML = run.report("blocks", language.value) ?? "";
    const { content } = Object.assign(document.createElement("template"), { innerHTML });
    return content.querySelector(".verdict")?.textContent ?? "";
  }, [standings, language.value]);
  const columns = Math.min(3, Math.ceil(standings.length / MOST_ROWS)) || 1;
  const rows = Math.ceil(standings.length / columns) || 1;
  const percent = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: 1 });
  const { done, total } = run.progress.value;
  const [first, second] = standings;
  return (
    <div class="standings" style={{ "--columns": columns, "--rows": rows }}>
      <h1>{withPlainPaths(verdict) || tr("Standings", "順位")}</h1>
      <ol>
        {standings.map(({ name, score }, rank) => (
          <li key={name} style={{ "--score": score ?? 0 }}>
            <span class="rank">{rank + 1}</span>
            <b>{withPlainPaths(name)}</b>
            <span>{score === null ? "-" : percent.format(score)}</span>
          </li>
        ))}
      </ol>
      <div class="row">
        {run.isRunning.value ? (
          <>
            <progress
              class="grow"
              aria-label={tr("Progress", "進みぐあい")}
              value={done}
              max={total ?? 1}
            />
            <button onClick={() => run.stop()}>
              <Icon name="stop" />
              {tr("Stop", "止める")}
            </button>
          </>
        ) : (
          <>
            <span class="grow soft">
              {tr("In order of rating, with each score", "レーティングの順。数は得点率")}
            </span>
            {first && second && (
              <a class="button primary" href={finalAddress(tournament, first, second)}>
                <Icon name="play" />
                {tr("Play the final", "決勝をはじめる")}
              </a>
            )}
          </>
        )}
        <ProjectorButtons home={["class", "results"]} />
      </div>
    </div>
  );
}
