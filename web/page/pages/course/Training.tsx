// An experiment in which a player learns, while its curve grows and its beads or weights change.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Game } from "../../core/players";
import { language } from "../../core/settings";
import { type Message, messageOf, say, tr } from "../../core/text";
import { Icon } from "../../ui/Icon";
import { Curve } from "../workshop/training/ByGames";
import { TrainingRun } from "../workshop/training/run";
import { Tray } from "../workshop/training/Tray";
import type { TrainingData } from "./lessons";

interface Props {
  label: string;
  experiment: TrainingData;
  game: Game | null;
}

export function Training({ label, experiment, game }: Props) {
  const [run, setRun] = useState<TrainingRun>();
  const [error, setError] = useState<Message>();
  useLayoutEffect(() => () => run?.dispose(), [run]);
  // The pictures grow below the button, which may be at the foot of the pane.
  const whole = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (run) whole.current?.scrollIntoView({ block: "nearest" });
  }, [run]);
  const start = () => {
    const { player, against, second, games, noise } = experiment;
    const request = { player, against, second, games, noise: noise ?? 0, look: undefined };
    setRun(undefined);
    setError(undefined);
    try {
      setRun(new TrainingRun(Object.assign(request, { game: experiment.game ?? game })));
    } catch (thrown) {
      setError(messageOf(thrown));
    }
  };

  void run?.ticks.value;
  const isRunning = run?.isRunning.value ?? false;
  const moment = run?.moment(language.value);
  const tray = moment?.tray;
  return (
    <div ref={whole} class="experiment training stack">
      <button onClick={isRunning ? () => run?.stop() : start}>
        <Icon name={isRunning ? "stop" : "chart"} />
        {isRunning ? tr("Stop", "止める") : label}
      </button>
      {error && (
        <p class="notice error" role="alert">
          {say(error)}
        </p>
      )}
      {tray?.rows.flat().some((it) => it.number !== null) && (
        <figure>
          <Tray tray={tray} />
          <figcaption>{say(tray.title)}</figcaption>
        </figure>
      )}
      {run && moment && <Curve run={run} moment={moment} />}
    </div>
  );
}
