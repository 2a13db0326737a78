// The end of a lesson's page: the hints that have been asked for, and the solution.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { tr } from "../../core/text";
import { Board } from "../../ui/Board";
import { Icon } from "../../ui/Icon";
import type { Lesson } from "./lessons";
import { Listing, Prose } from "./Prose";
import { SolutionQuestion } from "./Questions";

interface Props {
  lesson: Lesson;
  shown: number;
  /** How often a hint has been asked for here. Each time, the last is brought into view. */
  asked: number;
  onHint: () => void;
}

export function Help({ lesson, shown, asked, onHint }: Props) {
  const [solution, setSolution] = useState<"hidden" | "asking" | "shown">("hidden");
  const { hints, game } = lesson;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (asked) list.current?.lastElementChild?.scrollIntoView({ block: "start" });
  }, [asked, shown]);
  return (
    <div class="help stack">
      <div ref={list} class="stack" aria-live="polite">
        {hints.slice(0, shown).map((hint, index) => (
          <div key={index} class="hint">
            <h3>
              <Icon name="bulb" />
              {tr(`Hint ${index + 1} of ${hints.length}`, `ヒント ${index + 1}/${hints.length}`)}
            </h3>
            <Prose prose={hint} game={game} />
          </div>
        ))}
      </div>
      <div class="row">
        {shown > 0 && shown < hints.length && (
          <button onClick={onHint}>{tr("Another hint", "次のヒント")}</button>
        )}
        <button
          class={shown < hints.length ? "quiet" : ""}
          onClick={() => setSolution(solution === "shown" ? "hidden" : "asking")}
        >
          {solution === "shown"
            ? tr("Hide the solution", "答えをかくす")
            : tr("See the solution", "答えを見る")}
        </button>
      </div>
      {solution === "asking" && (
        <SolutionQuestion
          onYes={() => setSolution("shown")}
          onClose={() => setSolution("hidden")}
        />
      )}
      {solution === "shown" && <Solution lesson={lesson} />}
    </div>
  );
}

function Solution({ lesson }: { lesson: Lesson }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <div ref={box} class="solution">
      <h3>{tr("One solution", "答えの例")}</h3>
      {lesson.solution_board ? (
        <Board board={lesson.solution_board} />
      ) : (
        <Listing text={lesson.solution} />
      )}
    </div>
  );
}
