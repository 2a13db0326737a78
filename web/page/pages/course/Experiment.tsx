import { lesson_variation } from "../../../generated/core";
import type { Game } from "../../core/players";
import { href } from "../../shell/route";
import { Icon } from "../../ui/Icon";
import { Report, useCommand } from "../../ui/Report";
import type { ExperimentData } from "./lessons";
import { Training } from "./Training";

interface Props {
  label: string;
  experiment: ExperimentData;
  game: Game | null;
}

/** A button that runs something where it stands, or opens the table. */
export function Experiment({ label, experiment, game }: Props) {
  const [run, start] = useCommand();
  if (experiment.run === "play") {
    const query = { black: "human", white: experiment.opponent, ...(game && { game }) };
    return (
      <div class="experiment">
        <a class="button" href={href(["table"], query)}>
          <Icon name="discs" />
          {label}
        </a>
      </div>
    );
  }
  if (experiment.run === "train") return <Training {...{ label, experiment, game }} />;
  return (
    <div class="experiment stack">
      <button onClick={() => start(experiment.run, requestOf(experiment, game))}>
        <Icon name="flask" />
        {label}
      </button>
      {run && <Report run={run} />}
    </div>
  );
}

function requestOf(experiment: ExperimentData, game: Game | null): object {
  if (experiment.run === "match") {
    const { player, opponent, games } = experiment;
    return {
      game: experiment.game ?? game,
      players: [player, opponent],
      games,
      opening: experiment.opening ?? 0,
      noise: experiment.noise ?? 0,
    };
  }
  if (experiment.run === "sweep") {
    const { player, vary, games } = experiment;
    return { game, player, vary: [JSON.parse(lesson_variation(vary))], against: ["random"], games };
  }
  return { game, ...experiment, run: undefined };
}
