// The whole course at a glance.

import { say, tr } from "../../core/text";
import { href } from "../../shell/route";
import { Board } from "../../ui/Board";
import { Icon } from "../../ui/Icon";
import type { Overview, OverviewRow } from "./lessons";

/** The lesson that has the ladder of opponents. */
const LADDER = 11;

/** Each goes from its `first` lesson up to the next part's. */
const PARTS: { first: number; title: () => string; about: () => string; board?: string }[] = [
  {
    first: 1,
    title: () => tr("First steps", "はじめの一歩"),
    about: () => tr("Make a stone move.", "石を動かしてみましょう。"),
  },
  {
    first: 2,
    title: () => tr("Tic-tac-toe", "三目ならべ"),
    about: () => tr("From guessing to never losing.", "でたらめから、負けないプレイヤーへ。"),
    board: "x-o-x-o-x",
  },
  {
    first: 7,
    title: () => tr("Reversi", "リバーシ"),
    about: () => tr("Measure, tune and look ahead.", "強さをはかり、工夫して、先を読みます。"),
    board: `${"#".repeat(16)}##-w--####bwb-####-bww####b-b-##${"#".repeat(16)} b`,
  },
  {
    first: LADDER + 1,
    title: () => tr("Players that learn", "学習するプレイヤー"),
    about: () => tr("Let it find out for itself.", "打ち方を、自分で見つけさせます。"),
    board: "xx-ooox--",
  },
];

export const lessonHref = (lesson: number) => href(["course", String(lesson)]);

export function CoursePath({ overview }: { overview: Overview }) {
  const { lessons, next } = overview;
  const passed = lessons.filter((it) => it.passed).length;
  return (
    <div class="course-path">
      <header>
        <div class="stack grow">
          <h1>
            {next
              ? tr("Teach a computer to play games", "コンピューターに、ゲームを教えよう")
              : tr("You have passed every lesson!", "すべてのレッスンに合格しました!")}
          </h1>
          <label class="row soft">
            <progress value={passed} max={lessons.length} />
            {tr(`${passed} of ${lessons.length} passed`, `合格 ${passed}/${lessons.length}`)}
          </label>
        </div>
        <a class="button primary large" href={next ? lessonHref(next) : href(["workshop"])}>
          {next === null
            ? tr("Go on in the Workshop", "実験室へ行く")
            : next === 1
              ? tr("Start lesson 1", "レッスン 1 を始める")
              : tr(`Go on with lesson ${next}`, `レッスン ${next} へ進む`)}
          <Icon name="right" />
        </a>
      </header>
      {PARTS.map(({ first, title, about, board }, index) => (
        <section key={first} class="card">
          <div class="emblem" aria-hidden="true">
            {board ? <Board board={{ position: board }} /> : <pre>{"RUN\n\n   O"}</pre>}
          </div>
          <div>
            <h2>{title()}</h2>
            <p class="soft">{about()}</p>
          </div>
          <ol>
            {lessons
              .filter(
                ({ lesson }) => lesson >= first && lesson < (PARTS[index + 1]?.first ?? Infinity),
              )
              .map((row) => (
                <Stop key={row.lesson} row={row} overview={overview} />
              ))}
          </ol>
        </section>
      ))}
    </div>
  );
}

function Stop({ row, overview }: { row: OverviewRow; overview: Overview }) {
  const { lesson, title, passed, steps, steps_passed } = row;
  const isNext = lesson === overview.next;
  const best = lesson === LADDER && overview.best_opponent;
  const note = passed
    ? tr("Passed", "合格")
    : best
      ? tr(`You beat ${best}`, `${best} に勝ちました`)
      : steps_passed > 0
        ? tr(`${steps_passed} of ${steps} steps`, `ステップ ${steps_passed}/${steps}`)
        : isNext && tr("Next", "次はここ");
  return (
    <li class={passed ? "passed" : ""}>
      <a href={lessonHref(lesson)} aria-current={isNext ? "step" : undefined}>
        <Badge row={row} />
        <span>
          {say(title)} {note && <small>{note}</small>}
        </span>
      </a>
    </li>
  );
}

/** A lesson's number on a disc, with a tick once it is passed. */
export function Badge({ row }: { row: OverviewRow }) {
  return (
    <b class={row.passed ? "badge passed" : "badge"}>
      {row.lesson}
      {row.passed && <Icon name="check" />}
    </b>
  );
}
