import "./workshop.css";

import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";

import { filesVersion } from "../../core/files";
import { PLAYERS_FOLDER, gameOf, nameOf, ownPlayers } from "../../core/players";
import { tr } from "../../core/text";
import { Editor } from "../../editor/Editor";
import { href, redirect, route } from "../../shell/route";
import { Icon, type IconName } from "../../ui/Icon";
import { Audit, Losses, Match, Sweep } from "./Experiments";
import { NewPlayer, Welcome } from "./NewPlayer";
import { PlayerBar } from "./PlayerBar";
import { Thinking } from "./Thinking";
import { type ToolProps, addressWith } from "./tool";
import { TrainingPage } from "./training/TrainingPage";

interface Tool {
  key: string;
  icon: IconName;
  title: () => string;
  panel: ComponentType<ToolProps>;
}

const TOOLS: Tool[] = [
  { key: "scores", icon: "bulb", title: () => tr("Scores", "点数"), panel: Thinking },
  { key: "match", icon: "swap", title: () => tr("Match", "対戦"), panel: Match },
  { key: "sweep", icon: "chart", title: () => tr("Sweep", "値ためし"), panel: Sweep },
  { key: "audit", icon: "search", title: () => tr("Audit", "弱点さがし"), panel: Audit },
  { key: "losses", icon: "discs", title: () => tr("Losses", "損さがし"), panel: Losses },
];

/** The player that was open last, for when the address names none. */
let latest: string | undefined;

export function WorkshopPage() {
  return route.value.query.get("room") === "training" ? <TrainingPage /> : <Players />;
}

function Players() {
  const [isAdding, setAdding] = useState(false);
  const paths = ownPlayers();
  const name = route.value.path[1];
  const path = paths.find((it) => it === `${PLAYERS_FOLDER}${name}.bas`);
  const usual = paths.find((it) => it === latest) ?? paths[0];
  useEffect(() => {
    if (path) latest = path;
    else if (name === undefined && usual) redirect(["workshop", nameOf(usual)]);
  }, [path, name, usual]);
  const onNew = () => setAdding(true);
  return (
    <div class="workshop">
      {!usual ? (
        <Welcome onMore={onNew} />
      ) : (
        <>
          <h1 class="visually-hidden">{tr("Workshop", "実験室")}</h1>
          <PlayerBar path={path} onNew={onNew} />
          {path && <Bench key={path} path={path} />}
          {!path && name !== undefined && (
            <p class="notice">
              {tr(
                `You have no player called “${name}”. Choose one above.`,
                `「${name}」というプレイヤーはいません。上から選んでください。`,
              )}
            </p>
          )}
        </>
      )}
      {isAdding && <NewPlayer onClose={() => setAdding(false)} />}
    </div>
  );
}

function Bench({ path }: { path: string }) {
  void filesVersion.value;
  const game = gameOf(path);
  const chosen = TOOLS.find((it) => it.key === route.value.query.get("tool")) ?? TOOLS[0];
  const run = () =>
    document.querySelector<HTMLFormElement>(".tool:not([hidden]) form")?.requestSubmit();
  return (
    <div class="bench">
      <Editor path={path} onRun={run} />
      <section class="card tools">
        <nav aria-label={tr("Tools", "道具")}>
          {TOOLS.map((tool) => (
            <a
              key={tool.key}
              href={href(...addressWith({ tool: tool.key }))}
              aria-current={tool === chosen || undefined}
            >
              <Icon name={tool.icon} />
              {tool.title()}
            </a>
          ))}
        </nav>
        {/* A hidden tool stays, so that its match goes on and its report is kept. */}
        {TOOLS.map((tool) => (
          <div key={`${tool.key}/${game}`} class="tool" hidden={tool !== chosen}>
            <tool.panel path={path} game={game} isShown={tool === chosen} />
          </div>
        ))}
      </section>
    </div>
  );
}
