// What a check found.

import type { ComponentChildren } from "preact";

import { files } from "../../core/files";
import { freePlayerPath, nameOf } from "../../core/players";
import { type Message, say, tr } from "../../core/text";
import { go, href } from "../../shell/route";
import { Icon } from "../../ui/Icon";
import { lessonHref } from "./CoursePath";
import type { Lesson, Outcome, Overview } from "./lessons";
import { ScreenPart } from "./Pictures";
import { Listing } from "./Prose";

const CONFETTI = 28;

interface Props {
  outcome: Outcome;
  lesson: Lesson;
  overview: Overview;
  onRead: () => void;
  onReset: () => void;
  /** The failing board. */
  children?: ComponentChildren;
}

export function Verdict({ outcome, lesson, overview, onRead, onReset, children }: Props) {
  const { heading, passed, is_new_step, screens, line } = outcome;
  const warnings = sentences(outcome.warnings, "notice");
  if (passed) {
    return (
      <div class="triumph stack">
        <Medal icon="trophy" />
        <h2>{say(heading)}</h2>
        {sentences(outcome.summary)}
        <Onward lesson={lesson} overview={overview} next={outcome.next} />
        {sentences(outcome.advice, "soft")}
        {warnings}
      </div>
    );
  }
  return (
    <div class="stack">
      {is_new_step ? (
        <div class="triumph small stack">
          <Medal icon="star" />
          <h2>{say(heading)}</h2>
          {!lesson.ladder.length && (
            <button class="primary" onClick={onRead}>
              {tr("Read the next step", "次のステップを読む")}
            </button>
          )}
        </div>
      ) : (
        <h2 class="not-yet">{say(heading)}</h2>
      )}
      {warnings}
      {sentences(outcome.summary)}
      {screens && (
        <div class="figures">
          <ScreenPart rows={screens[0]} caption={tr("Before the key", "キーをおす前")} />
          <ScreenPart rows={screens[1]} caption={tr("After it", "おしたあと")} />
        </div>
      )}
      {children}
      {line && <Listing text={`${line.number} ${line.text}`} />}
      {sentences(outcome.advice, "notice")}
      {outcome.next_step === "Reset" && (
        <button onClick={onReset}>{tr("Start again", "はじめからやり直す")}</button>
      )}
    </div>
  );
}

function sentences(messages: Message[], style?: string) {
  return messages.map((message, index) => (
    <p key={index} class={style}>
      {say(message)}
    </p>
  ));
}

/** A medal in a burst of discs. */
function Medal({ icon }: { icon: "trophy" | "star" }) {
  return (
    <div class="medal" aria-hidden="true">
      {Array.from({ length: CONFETTI }, (_, index) => (
        <i key={index} style={{ "--turn": index / CONFETTI, "--reach": 1 + ((index * 3) % 5) }} />
      ))}
      <Icon name={icon} />
    </div>
  );
}

function Onward({
  lesson,
  overview,
  next,
}: Pick<Props, "lesson" | "overview"> & Pick<Outcome, "next">) {
  const row = overview.lessons.find((it) => it.lesson === next);
  const keep = () => {
    const path = freePlayerPath(nameOf(lesson.path));
    files.write(path, files.read(lesson.path) ?? new Uint8Array());
    go(["workshop", nameOf(path)]);
  };
  return (
    <>
      <a class="button primary large" href={row ? lessonHref(row.lesson) : href(["course"])}>
        {row
          ? tr(`Next: ${say(row.title)}`, `次へ: ${say(row.title)}`)
          : tr("See all that you have done", "これまでの道のりを見る")}
        <Icon name="right" />
      </a>
      {lesson.game && lesson.is_listing && (
        <button class="quiet" onClick={keep}>
          <Icon name="flask" />
          {tr("Copy it to the Workshop", "実験室にコピーする")}
        </button>
      )}
    </>
  );
}
