// One lesson: its page, the editor and a board. A small screen shows one of them at a time.

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { lesson_progress, open_lesson, take_hint } from "../../../generated/core";
import { filesVersion } from "../../core/files";
import { say, tr } from "../../core/text";
import { Editor } from "../../editor/Editor";
import { go, href, route } from "../../shell/route";
import { Board } from "../../ui/Board";
import { Icon } from "../../ui/Icon";
import { Badge, lessonHref } from "./CoursePath";
import { Help } from "./Help";
import { type Lesson, type Overview, type Standing, ask } from "./lessons";
import { MachineView } from "./MachineView";
import { OwnBoard } from "./OwnBoard";
import { Prose } from "./Prose";
import { ResetQuestion } from "./Questions";
import { Stage } from "./stage";
import { TrialView } from "./TrialView";
import { Verdict } from "./Verdict";

type Pane = "read" | "write" | "board";

export function LessonPage({ number, overview }: { number: string; overview: Overview }) {
  void filesVersion.value;
  const standing = ask<Standing>(() => lesson_progress(number)).value;
  // Opening it makes it the lesson last worked on, so it must not follow every change of the files.
  const { value: lesson, error } = useMemo(
    () => ask<Lesson>(() => open_lesson(number)),
    [number, standing?.steps_passed, standing?.has_file],
  );
  return lesson && standing ? (
    <OpenLesson lesson={lesson} standing={standing} overview={overview} />
  ) : (
    <p class="notice error" role="alert">
      {error && say(error)} <a href={href(["course"])}>{tr("All lessons", "レッスンの一覧")}</a>
    </p>
  );
}

interface Props {
  lesson: Lesson;
  standing: Standing;
  overview: Overview;
}

function OpenLesson({ lesson, standing, overview }: Props) {
  const number = String(lesson.lesson);
  const [stage] = useState(() => new Stage(number));
  useEffect(() => stage.clear, [stage]);
  const [isResetting, setResetting] = useState(false);
  const [resets, setResets] = useState(0);
  const [hintsAsked, setHintsAsked] = useState(0);
  const tabs = useRef<HTMLElement>(null);
  const page = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    page.current?.scrollTo(0, 0);
    setHintsAsked(0);
  }, [lesson.step]);

  const panes: Partial<Record<Pane, string>> = {
    read: tr("Read", "読む"),
    ...(lesson.is_listing && { write: tr("Write", "書く") }),
    board: lesson.game ? tr("Board", "ボード") : tr("Screen", "画面"),
  };
  const pane = Object.keys(panes).find((it) => it === route.value.query.get("show")) ?? "read";
  const reveal = (show: Pane, then = () => {}) => {
    // With every pane in view there are no tabs, and Back must not seem to do nothing.
    if (!tabs.current?.offsetParent || show === pane) return then();
    addEventListener("hashchange", () => setTimeout(then), { once: true });
    go(["course", number], { show });
  };
  const tryIt = () => reveal("board", () => (lesson.game ? stage.play() : stage.runOnMachine()));
  const check = () => reveal("board", () => stage.check());
  const hint = () =>
    reveal("read", () => {
      take_hint(number);
      setHintsAsked((count) => count + 1);
    });
  const read = () =>
    reveal("read", () => {
      page.current?.scrollTo(0, 0);
      page.current?.focus();
    });

  const scene = stage.scene.value;
  const board = useRef<HTMLElement>(null);
  useLayoutEffect(() => board.current?.scrollTo(0, 0), [scene]);
  return (
    <div class={lesson.is_listing ? "lesson" : "lesson painting"} data-pane={pane}>
      <Heading lesson={lesson} overview={overview} />
      <nav ref={tabs} class="panes" aria-label={tr("Parts of the lesson", "レッスンの中身")}>
        {Object.entries(panes).map(([show, name]) => (
          <a
            key={show}
            href={href(["course", number], { show })}
            aria-current={show === pane ? "true" : undefined}
          >
            {name}
          </a>
        ))}
      </nav>

      <section ref={page} class="read card" tabIndex={0} aria-label={panes.read}>
        <div key={lesson.step}>
          <Prose prose={lesson.body} game={lesson.game} />
          <Help lesson={lesson} shown={standing.hints_shown} asked={hintsAsked} onHint={hint} />
        </div>
      </section>

      {lesson.is_listing && (
        <section class="write" aria-label={panes.write}>
          <div class="task notice good">
            <Steps lesson={lesson} standing={standing} />
            {say(lesson.task)}
          </div>
          <div class="program">
            <Editor path={lesson.path} focusLines={lesson.focus_lines} onRun={tryIt} />
          </div>
        </section>
      )}

      <div class="actions row">
        {lesson.is_listing && (
          <button class="grow" onClick={tryIt}>
            <Icon name="play" />
            {tr("Try it", "ためす")}
          </button>
        )}
        <button class="primary grow" onClick={check}>
          <Icon name="check" />
          {tr("Check", "答え合わせ")}
        </button>
        <button onClick={hint}>
          <Icon name="bulb" />
          <span class="optional">{tr("Hint", "ヒント")}</span>
        </button>
        <button
          class="quiet"
          title={tr("Start again", "はじめからやり直す")}
          aria-label={tr("Start again", "はじめからやり直す")}
          onClick={() => setResetting(true)}
        >
          <Icon name="restart" />
        </button>
      </div>

      <section ref={board} class="stage card" tabIndex={0} aria-label={panes.board}>
        <p class="visually-hidden" role="status">
          {scene.kind === "verdict" && say(scene.outcome.heading)}
        </p>
        <div key={stage.count} class={`showing ${scene.kind}`}>
          {scene.kind === "waiting" && lesson.is_listing && <Waiting lesson={lesson} />}
          {scene.kind === "machine" && <MachineView machine={scene.machine} onRun={tryIt} />}
          {scene.kind === "trial" && <TrialView trial={scene.trial} />}
          {scene.kind === "checking" && <Checking onStop={stage.clear} />}
          {scene.kind === "verdict" && (
            <Verdict
              outcome={scene.outcome}
              lesson={lesson}
              overview={overview}
              onRead={read}
              onReset={() => setResetting(true)}
            >
              {scene.trial && <TrialView trial={scene.trial} />}
            </Verdict>
          )}
          {scene.kind === "error" && (
            <p class="notice error" role="alert">
              {say(scene.error)}
            </p>
          )}
        </div>
        {!lesson.is_listing && (
          <OwnBoard key={`board ${resets}`} onChange={stage.clear} onWin={check} />
        )}
      </section>

      {isResetting && (
        <ResetQuestion
          lesson={lesson}
          onClose={() => setResetting(false)}
          onYes={() => {
            setResetting(false);
            setResets(resets + 1);
            stage.clear();
          }}
        />
      )}
    </div>
  );
}

function Heading({ lesson, overview }: Omit<Props, "standing">) {
  return (
    <header>
      <a class="button quiet" href={href(["course"])}>
        <Icon name="left" />
        <span class="optional">{tr("All lessons", "一覧")}</span>
      </a>
      <h1 class="grow">
        <span class="soft">{lesson.lesson}</span> {say(lesson.title)}
      </h1>
      <nav aria-label={tr("Lessons", "レッスン")}>
        {overview.lessons.map((row) => (
          <a
            key={row.lesson}
            href={lessonHref(row.lesson)}
            title={say(row.title)}
            aria-label={`${row.lesson} ${say(row.title)}${row.passed ? tr(", passed", "、合格") : ""}`}
            aria-current={row.lesson === lesson.lesson ? "page" : undefined}
          >
            <Badge row={row} />
          </a>
        ))}
      </nav>
    </header>
  );
}

/** The steps of a lesson, or the opponents on its ladder, with those that are behind the learner. */
function Steps({ lesson, standing: { steps, steps_passed } }: Omit<Props, "overview">) {
  if (!steps) return null;
  return (
    <ol class="steps">
      {Array.from({ length: steps }, (_, index) => (
        <li
          key={index}
          class={index < steps_passed ? "passed" : ""}
          aria-current={index === steps_passed ? "step" : undefined}
        >
          {index < steps_passed && <Icon name="check" />}
          {lesson.ladder[index] ?? tr(`Step ${index + 1}`, `ステップ ${index + 1}`)}
          {index < steps_passed && <span class="visually-hidden">{tr(", passed", "、合格")}</span>}
        </li>
      ))}
    </ol>
  );
}

function Waiting({ lesson }: { lesson: Lesson }) {
  return (
    <>
      {lesson.board ? (
        <Board board={lesson.board} numbered />
      ) : (
        <div class="blank-screen" aria-hidden="true">
          <Icon name="machine" />
        </div>
      )}
      <p class="soft">
        {tr(
          "Choose Try it to watch your program here. When it looks right, choose Check.",
          "「ためす」をおすと、プログラムがここで動きます。うまく動いたら「答え合わせ」をおしましょう。",
        )}
      </p>
    </>
  );
}

function Checking({ onStop }: { onStop: () => void }) {
  return (
    <>
      <label class="stack">
        {tr("Checking...", "答え合わせをしています...")}
        <progress />
      </label>
      <button onClick={onStop}>
        <Icon name="stop" />
        {tr("Stop", "止める")}
      </button>
    </>
  );
}
