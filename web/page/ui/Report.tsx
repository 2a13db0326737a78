import "../../../src/report/blocks.css";

import { useCallback, useEffect, useMemo, useRef, useState } from "preact/hooks";

import { CommandRun } from "../core/command";
import { language } from "../core/settings";
import { say, tr } from "../core/text";
import { href } from "../shell/route";
import { Icon } from "./Icon";

type Start = ConstructorParameters<typeof CommandRun>;

/** A component's latest command. Starting another, or leaving the page, stops it. */
export function useCommand(): [CommandRun | undefined, (...command: Start) => void] {
  const [run, setRun] = useState<CommandRun>();
  const latest = useRef<CommandRun>(undefined);
  useEffect(() => () => latest.current?.dispose(), []);
  const start = useCallback((...command: Start) => {
    latest.current?.dispose();
    setRun((latest.current = new CommandRun(...command)));
  }, []);
  return [run, start];
}

/** A command's notes, its progress with a Stop button, and its report as it fills in. */
export function Report({ run }: { run: CommandRun }) {
  const progress = run.progress.value;
  const isRunning = run.isRunning.value;
  const blocks = useMemo(
    () => withLinks(run.report("blocks", language.value)),
    [run, progress, language.value],
  );
  return (
    <div class="stack" aria-busy={isRunning}>
      {isRunning && (
        <div class="row" style="flex-wrap:nowrap">
          <progress
            aria-label={tr("Progress", "進みぐあい")}
            {...(progress.total ? { value: progress.done, max: progress.total } : {})}
          />
          <button onClick={() => run.stop()}>
            <Icon name="stop" />
            {tr("Stop", "止める")}
          </button>
        </div>
      )}
      {run.notes.map((note, index) => (
        <p key={index} class="notice">
          {say(note)}
        </p>
      ))}
      {run.error.value && (
        <p class="notice error" role="alert">
          {say(run.error.value)}
        </p>
      )}
      {/* The core escapes every name and listing that it puts into a report. */}
      {blocks && <div class="report" dangerouslySetInnerHTML={{ __html: blocks }} />}
    </div>
  );
}

/** A report with each game as a link to its replay, and without the commands for a terminal. */
function withLinks(blocks: string | undefined): string | undefined {
  if (blocks === undefined) return undefined;
  const template = Object.assign(document.createElement("template"), { innerHTML: blocks });
  for (const element of template.content.querySelectorAll<HTMLElement>(".command, [data-record]")) {
    const { board, record } = element.dataset;
    if (!board || !record) {
      if (element.matches(".command")) element.remove();
      continue;
    }
    const link = document.createElement("a");
    link.href = href(["table", "replay"], { board, record });
    if (element.matches(".command")) {
      link.className = "button";
      link.textContent = tr("Step through this game", "この試合を 1 手ずつ見る");
    } else {
      link.append(...element.childNodes);
    }
    element.replaceChildren(link);
  }
  // What scrolls sideways must be within reach of the keyboard.
  template.content.querySelectorAll<HTMLElement>(".scroll").forEach((it) => (it.tabIndex = 0));
  return template.innerHTML;
}
