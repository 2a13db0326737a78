// Choosing a player, and what can be done with its file.

import { useState } from "preact/hooks";

import { files } from "../../core/files";
import { freePlayerPath, gameOf, nameOf, ownPlayers } from "../../core/players";
import { tr } from "../../core/text";
import { ShareButton } from "../../sharing/ShareButton";
import { go, href, redirect } from "../../shell/route";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { download } from "../../ui/download";
import { gameName } from "./NewPlayer";
import { canLearn, trainingAddress } from "./training/learners";

const contentsOf = (path: string) => files.read(path) ?? new Uint8Array();

export function PlayerBar({ path, onNew }: { path: string | undefined; onNew: () => void }) {
  return (
    <div class="row player-bar">
      <select
        aria-label={tr("Your players", "自分のプレイヤー")}
        value={path ?? ""}
        onChange={(event) => go(["workshop", nameOf(event.currentTarget.value)])}
      >
        {!path && <option value="" disabled />}
        {(["reversi", "tictactoe"] as const).map((game) => {
          const options = ownPlayers(game).map((it) => (
            <option key={it} value={it}>
              {nameOf(it)}
            </option>
          ));
          return options.length > 0 && <optgroup label={gameName(game)}>{options}</optgroup>;
        })}
      </select>
      <button onClick={onNew}>
        <Icon name="plus" />
        {tr("New", "新しく作る")}
      </button>
      <a class="button" href={trainingAddress(path && canLearn(path) ? path : undefined)}>
        <Icon name="star" />
        {tr("Train", "育てる")}
      </a>
      {path && <Actions key={path} path={path} />}
    </div>
  );
}

function Actions({ path }: { path: string }) {
  const [Question, ask] = useState<typeof Rename>();
  const name = nameOf(path);
  const duplicate = () => {
    const copy = freePlayerPath(name.replace(/-\d+$/, ""));
    files.write(copy, contentsOf(path));
    go(["workshop", nameOf(copy)]);
  };
  const save = () => download(`${name}.bas`, contentsOf(path));
  const actions = [
    { icon: "edit", label: tr("Rename", "名前を変える"), act: () => ask(() => Rename) },
    { icon: "copy", label: tr("Duplicate", "コピーする"), act: duplicate },
    { icon: "download", label: tr("Download", "ダウンロード"), act: save },
    { icon: "trash", label: tr("Delete", "消す"), act: () => ask(() => Delete) },
  ] as const;
  return (
    <>
      <div class="file-actions">
        {actions.map(({ icon, label, act }) => (
          <button key={icon} class="quiet" title={label} onClick={act}>
            <Icon name={icon} />
            <span>{label}</span>
          </button>
        ))}
      </div>
      <ShareButton shared={{ kind: "player", path }} />
      <a class="button" href={href(["machine", "game"], { player: path })}>
        <Icon name="chip" />
        {tr("Make a game", "ゲームにする")}
      </a>
      <a
        class="button primary"
        href={href(["table"], { black: "human", white: path, game: gameOf(path) })}
      >
        <Icon name="play" />
        {tr("Play against it", "自分で対戦する")}
      </a>
      {Question && <Question path={path} onClose={() => ask(undefined)} />}
    </>
  );
}

interface QuestionProps {
  path: string;
  onClose: () => void;
}

function Rename({ path, onClose }: QuestionProps) {
  const [typed, setTyped] = useState(nameOf(path));
  const name = typed.trim().replace(/\.bas$/i, "");
  const renamed = name === nameOf(path) ? path : freePlayerPath(name);
  const rename = (event: Event) => {
    event.preventDefault();
    onClose();
    if (renamed === path) return;
    files.write(renamed, contentsOf(path));
    files.remove(path);
    redirect(["workshop", nameOf(renamed)]);
  };
  return (
    <Dialog title={tr("Rename", "名前を変える")} onClose={onClose}>
      <form class="stack" onSubmit={rename}>
        <label class="field">
          {tr("Name", "名前")}
          <input
            autofocus
            required
            value={typed}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        {name && nameOf(renamed) !== name && (
          <p class="notice" role="status">
            {tr(
              `That name is taken or cannot be used, so it will be “${nameOf(renamed)}”.`,
              `その名前は、もうあるか、使えないので、「${nameOf(renamed)}」になります。`,
            )}
          </p>
        )}
        <button class="primary" disabled={!name}>
          {tr("Keep this name", "この名前にする")}
        </button>
      </form>
    </Dialog>
  );
}

function Delete({ path, onClose }: QuestionProps) {
  const name = nameOf(path);
  const remove = () => {
    files.remove(path);
    redirect(["workshop"]);
  };
  return (
    <Dialog title={tr(`Delete “${name}”?`, `「${name}」を消しますか？`)} onClose={onClose}>
      <p>{tr("It cannot be brought back.", "消すと、もとにもどせません。")}</p>
      <div class="row">
        <button class="grow" autofocus onClick={onClose}>
          {tr("Keep it", "消さない")}
        </button>
        <button class="grow danger" onClick={remove}>
          <Icon name="trash" />
          {tr("Delete it", "消す")}
        </button>
      </div>
    </Dialog>
  );
}
