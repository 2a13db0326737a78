// The training room: choosing a learner, and then its teacher.

import "./training.css";

import { useMemo, useRef } from "preact/hooks";

import { can_learn } from "../../../../generated/core";
import { filesVersion } from "../../../core/files";
import { type Game, bundledPlayers, gameOf, nameOf, ownPlayers } from "../../../core/players";
import { say, tr } from "../../../core/text";
import { href, redirect, route } from "../../../shell/route";
import { Icon } from "../../../ui/Icon";
import { gameName } from "../NewPlayer";
import { addressWith } from "../tool";
import { ByGames } from "./ByGames";
import { ByHand } from "./ByHand";
import { type RoomProps, canLearn, isOwn, trainingAddress } from "./learners";

const GAMES: Game[] = ["tictactoe", "reversi"];

export function TrainingPage() {
  const learner = route.value.query.get("learner");
  return <div class="workshop training">{learner ? <Room learner={learner} /> : <Choice />}</div>;
}

function Choice() {
  const bundled = useMemo(
    () => GAMES.map((game) => bundledPlayers(game).filter((it) => can_learn(it.name, game))),
    [],
  );
  return (
    <div class="choice stack">
      <h1>{tr("Who is going to learn?", "どのプレイヤーを育てますか")}</h1>
      <p class="soft">
        {tr(
          "These players get better by playing. Give one a teacher, or be its teacher yourself, and watch what it learns.",
          "試合をするほど強くなるプレイヤーです。先生を選んだり、自分が先生になったりして、学んでいくようすを見ましょう。",
        )}
      </p>
      <div class="games">
        {GAMES.map((game, index) => (
          <section key={game} class="card stack">
            <h2>{gameName(game)}</h2>
            {bundled[index]?.map(({ name, about }) => (
              <a key={name} class="button learner" href={trainingAddress(name, game)}>
                <Icon name="star" />
                <span>
                  {name} <small>{say(about)}</small>
                </span>
              </a>
            ))}
            {ownPlayers(game)
              .filter(canLearn)
              .map((path) => (
                <a key={path} class="button learner" href={trainingAddress(path)}>
                  <Icon name="person" />
                  <span>
                    {nameOf(path)} <small>{tr("your own player", "自分のプレイヤー")}</small>
                  </span>
                </a>
              ))}
          </section>
        ))}
      </div>
      <p class="soft">
        {tr(
          "A program of your own is listed here once it has a line @LEARN, after an END. It is run from there when each game is over, with M=1 for a win, 0 for a draw and -1 for a loss.",
          "自分のプログラムも、END のあとに @LEARN の行を書くと、ここに出ます。試合が終わるたびにその行から実行され、M には、勝ちなら 1、引き分けなら 0、負けなら -1 が入ります。",
        )}
      </p>
      <a class="button back" href={href(["workshop"])}>
        <Icon name="left" />
        {tr("Back to the workshop", "実験室にもどる")}
      </a>
    </div>
  );
}

function Room({ learner }: { learner: string }) {
  void filesVersion.value;
  const { query } = route.value;
  const named = query.get("game") === "tictactoe" ? "tictactoe" : "reversi";
  const game = isOwn(learner) ? gameOf(learner) : named;
  const isByHand = query.get("by") === "hand";
  // Once it is saved the address names its file, but it is the same pupil in the same lesson.
  const names = useRef<string[]>([]);
  if (!names.current.includes(learner)) names.current = [learner];
  const onKept = (path: string) => {
    names.current.push(path);
    const now = route.peek().query.get("learner");
    if (now && now !== path && names.current.includes(now)) {
      redirect(...addressWith({ learner: path, game: "" }));
    }
  };
  const props: RoomProps = { learner, game, onKept };
  const key = `${names.current[0]}/${game}`;
  const ways = [
    { by: "", icon: "chart", title: tr("Let it practise", "練習させる") },
    { by: "hand", icon: "person", title: tr("Teach it yourself", "自分で教える") },
  ] as const;
  return (
    <>
      <div class="row heading">
        <a class="button quiet" href={trainingAddress()} aria-label={tr("Back", "もどる")}>
          <Icon name="left" />
        </a>
        <h1>{nameOf(learner)}</h1>
        <nav aria-label={tr("How it learns", "学び方")}>
          {ways.map(({ by, icon, title }) => (
            <a
              key={by}
              href={href(...addressWith({ by }))}
              aria-current={Boolean(by) === isByHand || undefined}
            >
              <Icon name={icon} />
              {title}
            </a>
          ))}
        </nav>
        {isOwn(learner) && (
          <div class="row kept">
            <a class="button" href={href(["workshop", nameOf(learner)])}>
              <Icon name="edit" />
              {tr("See its program", "プログラムを見る")}
            </a>
            <a class="button" href={href(["table"], { black: "human", white: learner, game })}>
              <Icon name="play" />
              {tr("Play against it", "自分で対戦する")}
            </a>
          </div>
        )}
      </div>
      {isByHand ? <ByHand key={key} {...props} /> : <ByGames key={key} {...props} />}
    </>
  );
}
