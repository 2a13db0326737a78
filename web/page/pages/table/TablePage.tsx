import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import { messageOf, say, tr } from "../../core/text";
import { href, route } from "../../shell/route";
import { Icon } from "../../ui/Icon";
import { type Choice, NewGame } from "./NewGame";
import { OpenGame } from "./OpenGame";
import { ProjectorButtons } from "./Projector";
import { TableView } from "./TableView";
import type { Model } from "./model";
import { Session, openSession } from "./session";

const FIRST_CHOICE: Choice = { game: "reversi", board: "standard", players: ["human", "random"] };

export function TablePage() {
  // A session writes its own address without a word to `route`, which so changes only for another.
  const opened = useMemo(() => {
    try {
      return openSession(route.value);
    } catch (error) {
      return messageOf(error);
    }
  }, [route.value]);
  const session = opened instanceof Session ? opened : undefined;
  const [mode, setMode] = useState<Model["mode"]>();
  const [choice, setChoice] = useState<Choice>();
  const [isOpening, setOpening] = useState(false);
  useLayoutEffect(() => {
    setChoice(undefined);
    setOpening(false);
    return () => session?.close();
  }, [opened]);

  const choose = () => {
    if (!session?.model) return setChoice(FIRST_CHOICE);
    const { game, shape, start } = session.model;
    setChoice({ game, board: shape ?? start, players: [...session.players] });
  };
  const start = (path: string[], query: Record<string, string>) => {
    session?.flush();
    const address = href(path, query);
    if (address !== location.hash) history.pushState(null, "", address);
    // Going to the same address would change nothing, and a new game is wanted all the same.
    route.value = { path, query: new URLSearchParams(query) };
  };
  const openGame = (
    <button onClick={() => setOpening(true)}>
      <Icon name="folder" />
      {tr("Open a game", "記録を開く")}
    </button>
  );
  const newGame = (
    <button class={session ? undefined : "primary"} onClick={choose}>
      <Icon name="plus" />
      {tr("New game", "新しい試合")}
    </button>
  );
  const isFinal = route.value.query.get("from") === "class";
  return (
    <>
      <h1 class="visually-hidden">{tr("Play", "対戦")}</h1>
      {opened instanceof Session ? (
        <TableView
          table={opened.table}
          onChange={(model) => {
            opened.follow(model);
            setMode(model.mode);
          }}
          onNewGame={choose}
        >
          {mode === "watch" && (
            <ProjectorButtons home={isFinal ? ["class", "results"] : ["table"]} />
          )}
          {(mode === "replay" || mode === "edit") && newGame}
          {(mode === "replay" || mode === "play") && openGame}
        </TableView>
      ) : (
        <div class="card stack table-error">
          <h2>{tr("This game cannot be opened", "この試合は開けません")}</h2>
          <p class="notice error" role="alert">
            {say(opened)}
          </p>
          <div class="row">
            {newGame}
            {isFinal && (
              <a class="button" href={href(["class"])}>
                {tr("Back to the class", "クラス大会にもどる")}
              </a>
            )}
          </div>
        </div>
      )}
      {choice && (
        <NewGame
          initial={choice}
          onStart={(query) => start(["table"], query)}
          onClose={() => setChoice(undefined)}
        />
      )}
      {isOpening && (
        <OpenGame
          onOpen={(query) => start(["table", "replay"], query)}
          onClose={() => setOpening(false)}
        />
      )}
    </>
  );
}
