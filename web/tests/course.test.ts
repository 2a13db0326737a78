import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { SIZES, assertUsable, visit } from "./site";

const LESSONS = 15;
const SLOW = { timeout: 120_000 };

const bundled = (name: string) =>
  readFileSync(resolve(import.meta.dirname, "../../programs/lessons", name), "utf8");
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const heading = (page: Page, name: string | RegExp) => page.getByRole("heading", { name });
const stored = (page: Page, path: string) =>
  page.evaluate((key) => localStorage.getItem(key) ?? "", `sanmoku/files/1/first/${path}`);

async function write(page: Page, listing: string): Promise<void> {
  await page.locator(".write").getByRole("textbox").click();
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText(listing);
}

test("a learner fails a check, steps through the move, mends the listing and passes", () =>
  visit("#/course", {}, async (page) => {
    await assertUsable(page);
    await page.getByRole("link", { name: /^4 / }).click();
    await button(page, "Try it").click();
    await page.getByText("These are its scores.").waitFor();

    await button(page, "Check").click();
    await heading(page, "Lesson 4: not yet.").waitFor(SLOW);
    await page.locator(".stage .square.wrong").waitFor();
    await page.getByRole("rowheader", { name: "Your score" }).waitFor();
    await page.getByRole("rowheader", { name: "Right score" }).waitFor();
    await assertUsable(page);

    await button(page, "Step through this move").click();
    const inspector = page.getByRole("group", { name: "Inspector" });
    const isAt = (line: number) => inspector.getByText(new RegExp(`>\\s*${line} `)).waitFor();
    await isAt(20);
    await button(page, "Step").click();
    await isAt(30);
    await page.keyboard.press("ArrowRight");
    await isAt(40);
    await button(page, "Back").click();
    await isAt(30);
    await assertUsable(page);

    await write(page, bundled("4-solution.bas"));
    await button(page, "Check").click();
    await heading(page, "Lesson 4: passed!").waitFor(SLOW);
    await assertUsable(page);
    const progress = JSON.parse(await stored(page, "sanmoku-progress.json")) as { passed: unknown };
    assert.deepEqual(progress.passed, [4]);
    assert.match(await stored(page, "lesson4.bas"), /20\*E\*E/);

    await page.getByRole("link", { name: /^Next: / }).click();
    await heading(page, /^5 /).waitFor();
    await page.getByRole("link", { name: "All lessons" }).click();
    await page.reload();
    await page.getByText(`1 of ${LESSONS} passed`).waitFor();
  }));

test("no lesson, hint or solution speaks of a terminal, in either language", async () => {
  for (const locale of ["en-GB", "ja-JP"]) {
    await visit("#/course", { locale }, async (page) => {
      assert.equal(await page.locator(".course-path li").count(), LESSONS);
      for (let lesson = 1; lesson <= LESSONS; lesson++) {
        await page.evaluate((hash) => (location.hash = hash), `#/course/${lesson}`);
        await heading(page, new RegExp(`^${lesson} `)).waitFor(SLOW);
        await page.getByRole("button", { name: /^(Hint|ヒント)$/ }).click();
        const total = Number(/\d+$/.exec(await page.locator(".hint h3").innerText())?.[0]);
        for (let shown = 1; shown < total; shown++) {
          await page.getByRole("button", { name: /Another hint|次のヒント/ }).click();
          await page.locator(".hint").nth(shown).waitFor();
        }
        const solution = { name: /See the solution|Show it|答えを見る/ };
        await page.getByRole("button", solution).click();
        await page.getByRole("dialog").getByRole("button", solution).click();
        await page.locator(".solution").waitFor();
        assert.doesNotMatch(
          await page.locator("main").innerText(),
          /terminal|command line|sanmoku \w|--[a-z]{2}|\bF\d\b|Ctrl|ターミナル|コマンドライン|端末/i,
        );
        assert(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
        if (locale === "en-GB" && [1, 6, 7, 10].includes(lesson)) await assertUsable(page);
      }
    });
  }
});

test("on a phone, lesson 1 runs on the screen with a pad, and Back goes through the panes", () =>
  visit("#/course/1", SIZES.phone, async (page) => {
    await assertUsable(page);
    await button(page, "Try it").tap();
    const shows = (row: string) =>
      page.waitForFunction(
        (it) => new RegExp(it, "m").test(document.querySelector(".screen pre")?.textContent ?? ""),
        row,
      );
    await shows("^ {15}O");
    await button(page, "Left").tap();
    await shows("^ {1,14}O");
    await button(page, "Stop").tap();
    await shows("Break in");
    await page.keyboard.type("85\nlist\n");
    await shows("^90 GOTO 20");
    assert.equal(
      await stored(page, "lesson1.bas"),
      bundled("1-starter.bas").replace(/85 .*\n/, ""),
    );
    await assertUsable(page);

    await button(page, "Check").tap();
    await page.getByText("Before the key").waitFor(SLOW);
    await page.getByRole("link", { name: "Write" }).tap();
    await write(page, bundled("1-solution.bas"));
    await button(page, "Check").tap();
    await heading(page, "Lesson 1: passed!").waitFor(SLOW);
    await page.goBack();
    await page.locator(".write").getByRole("textbox").waitFor();
  }));

test("starting again is asked about first, and the work can be brought back", () =>
  visit("#/course/2", {}, async (page) => {
    await write(page, "10 M=4\n");
    await button(page, "Start again").click();
    await button(page, "Cancel").click();
    assert.equal(await stored(page, "lesson2.bas"), "10 M=4\n");
    await button(page, "Start again").click();
    await button(page, "Yes, start again").click();
    await page.locator(".write").getByText("RND").first().waitFor();
    assert.equal(await stored(page, "lesson2.bas"), bundled("2-starter.bas"));
    await button(page, "Start again").click();
    await page.getByText("Earlier work 1").click();
    await button(page, "Bring this back").click();
    assert.equal(await stored(page, "lesson2.bas"), "10 M=4\n");
  }));

test("each kind of experiment runs in place, or opens the table", () =>
  visit("#/course", {}, async (page) => {
    for (const [lesson, name] of [
      [4, /^See how/],
      [7, /play 10 games/],
      [8, /^Sweep C/],
      [10, /^Solve 4x4/],
      [5, /^Audit/],
    ] as const) {
      await page.evaluate((hash) => (location.hash = hash), `#/course/${lesson}`);
      await page.getByRole("button", { name }).click(SLOW);
      await page.locator(".experiment .report").first().waitFor(SLOW);
      assert.equal(await page.locator(".experiment .error").count(), 0);
    }
    await page.getByRole("link", { name: "Play against lesson5.bas" }).click();
    await page.locator(".table-view .game-board.tictactoe").waitFor();
  }));

test("a step that is passed brings the next step's page", () =>
  visit("#/course/9", {}, async (page) => {
    const mended = (line: string) =>
      bundled("9-minimax.bas")
        .split("\n")
        .find((it) => it.startsWith(line)) ?? "";
    await write(
      page,
      bundled("9-starter.bas").replace(/^(160|340) .*/gm, (_, it) => mended(`${it} `)),
    );
    await button(page, "Check").click();
    await heading(page, /step 1 of 3 is done/).waitFor(SLOW);
    await heading(page, /^Step 2/).waitFor();
    assert.equal(await page.locator(".steps [aria-current]").innerText(), "Step 2");
  }));

test("a learner paints a board, and beats perfect on it", () =>
  visit("#/course/10", {}, async (page) => {
    const square = (name: string) => page.locator(`.stage [data-square="${name}"]`);
    await page.getByRole("group", { name: "Brushes" }).getByRole("button").last().click();
    await square("d2").click();
    assert.match(await stored(page, "lesson10.txt"), /^# # # - # # # #$/m);
    await page.locator(".stage").getByRole("button", { name: /^Play/ }).click();
    await button(page, "Swap").click();
    await page.locator(".stage").getByRole("button", { name: "Hint" }).click();
    const passed = heading(page, "Lesson 10: passed!");
    const labelled = page.locator(".stage .square.legal .label");
    for (;;) {
      await labelled.or(passed).first().waitFor(SLOW);
      if (await passed.isVisible()) break;
      const values = (await labelled.allInnerTexts()).map(Number);
      // Until the solver has finished, a label is only a bound.
      if (values.length === 0 || values.some(Number.isNaN)) continue;
      await labelled.nth(values.indexOf(Math.max(...values))).click();
    }
    await assertUsable(page);
  }));

test("the ladder remembers the best so far, and an endless listing can be stopped", () =>
  visit("#/course/11", {}, async (page) => {
    await write(page, "10 'GAME=REVERSI\n20 GOTO 20\n");
    await button(page, "Check").click();
    await button(page, "Stop").click();
    await page.getByText("Choose Try it").waitFor();

    const greedy = "10 H=0:FOR I=64 TO 63+N\n20 V=PEEK(#700+[I]):IF V>H THEN H=V:M=[I]\n30 NEXT\n";
    await write(page, greedy);
    await button(page, "Check").click();
    await heading(page, /a new best! You beat random/).waitFor(SLOW);
    assert.equal(await page.locator(".steps [aria-current]").innerText(), "greedy");
    await page.getByRole("link", { name: "All lessons" }).click();
    await page.getByText("You beat random").waitFor();
  }));

test("after the ladder come matchboxes, which are seen to learn once the rule is written", () =>
  visit("#/course", {}, async (page) => {
    const passed = Array.from({ length: 11 }, (_, index) => index + 1);
    await page.evaluate(
      (saved) => localStorage.setItem("sanmoku/files/1/first/sanmoku-progress.json", saved),
      JSON.stringify({ format: 2, current: 11, passed }),
    );
    await page.reload();
    await page.getByRole("link", { name: "Go on with lesson 12" }).waitFor();
    await page.getByRole("link", { name: /^13 / }).click();
    await button(page, "Check").click();
    await page.getByText("That move had 4 beads, and now has 4.").waitFor(SLOW);

    await write(page, bundled("13-solution.bas"));
    const train = page.getByRole("button", { name: /games against random$/ });
    await train.click();
    await page.locator(".experiment .compartment b", { hasText: /\d\d/ }).first().waitFor(SLOW);
    await page.locator(".experiment .learning svg").first().waitFor();
    await button(page, "Stop").click();
    await train.waitFor(SLOW);
    await assertUsable(page);
    assert.equal(await stored(page, "lesson13.bas"), bundled("13-solution.bas"));
    assert.doesNotMatch(await page.evaluate(() => Object.keys(localStorage).join()), /trained/);
  }));

test("a lesson's match may be of the other game, and a player that crams passes", () =>
  visit("#/course/12", {}, async (page) => {
    await page.getByRole("button", { name: /^Let montecarlo/ }).click();
    await page.locator(".experiment").getByText("Final discs of montecarlo").waitFor(SLOW);
    await page.evaluate(() => (location.hash = "#/course/15"));
    await heading(page, /^15 /).waitFor();
    await write(page, bundled("15-solution.bas"));
    await button(page, "Check").click();
    await heading(page, "Lesson 15: passed!").waitFor(SLOW);
  }));
