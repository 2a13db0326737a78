import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import type { Page } from "playwright-core";

import { SITE, SIZES, assertUsable, visit } from "./site";

const FOLDER = "sanmoku/files/1/first/";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** Waits until the machine's screen matches. */
async function shows(page: Page, pattern: RegExp): Promise<void> {
  const text = () => page.locator("#screen-text").textContent();
  await page
    .waitForFunction(
      (source) =>
        new RegExp(source, "m").test(document.getElementById("screen-text")?.textContent ?? ""),
      pattern.source,
    )
    .catch(async () => assert.fail(`no ${pattern} in\n${await text()}`));
}

/** Waits until the learner's file has `part`, and gives all of it. */
async function stored(page: Page, path: string, part: string): Promise<string> {
  const entry = await page.waitForFunction(
    ([key = "", part = ""]) =>
      localStorage.getItem(key)?.includes(part) && (localStorage[key] as string),
    [FOLDER + path, Buffer.from(part).toString("latin1")],
  );
  return Buffer.from(String(await entry.jsonValue()), "latin1").toString();
}

async function stop(page: Page): Promise<void> {
  await page.keyboard.press("Escape");
  await page.locator("button:disabled", { hasText: "Stop" }).waitFor();
}

/** Leaves 3moku for an empty screen at the prompt. */
async function toPrompt(page: Page): Promise<void> {
  await shows(page, /YOUR TURN/);
  await stop(page);
  await page.keyboard.type("cls\n");
  await shows(page, /^OK$/);
}

async function drop(page: Page, contents: string | number[]): Promise<void> {
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.bas"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    typeof contents === "string" ? [...Buffer.from(contents)] : contents,
  );
}

/** Plays each square of 3moku's top row; the computer cannot have taken them all. */
async function playTopRow(page: Page, press: (key: string) => Promise<void>): Promise<void> {
  await shows(page, /YOUR TURN/);
  const marks = async () => ((await page.locator("#screen-text").textContent()) ?? "").split("◢");
  const before = (await marks()).length;
  for (const key of ["Up", "Left", "Space", "Right", "Space"]) await press(key);
  await page.waitForFunction(
    (count) =>
      (document.getElementById("screen-text")?.textContent ?? "").split("◢").length > count,
    before,
  );
}

void test("it opens on 3moku, which the keys play at once", () =>
  visit("", {}, async (page) => {
    await playTopRow(page, (key) => page.keyboard.press(key === "Space" ? key : `Arrow${key}`));
    await assertUsable(page);
    assert(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
  }));

void test("a phone plays by the pad, and types kana and pictures", () =>
  visit("", SIZES.phone, async (page) => {
    await playTopRow(page, (key) => button(page, key).tap());
    await assertUsable(page);
    await drop(page, "10 CLS");
    await shows(page, /^10 CLS$/);
    await button(page, "Keyboard").tap();
    for (const key of ["?", '"', "カナ", "ｱ", "Pictures", "←", "Enter"]) {
      await button(page, key).tap();
    }
    await shows(page, /^ｱ←$/);
    await assertUsable(page);
  }));

void test("BTN sees two fingers and the board's button, and LED lights the lamp", () =>
  visit("", SIZES.tablet, async (page) => {
    await drop(page, '10 LC 0,0:?"KEYS ";BTN(LEFT);BTN(SPACE):LED BTN():WAIT 1:GOTO 10');
    await shows(page, /^10 LC/);
    await button(page, "Run").tap();
    const input = await page.context().newCDPSession(page);
    const touch = async (...names: string[]) => {
      const boxes = await Promise.all(names.map((name) => button(page, name).boundingBox()));
      const touchPoints = boxes.map((it, id) => ({ id, x: (it?.x ?? 0) + 9, y: (it?.y ?? 0) + 9 }));
      const type = names.length ? "touchStart" : "touchEnd";
      await input.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("Left", "Space");
    await shows(page, /KEYS 11/);
    await touch();
    await shows(page, /KEYS 00/);
    await touch("Button");
    await page.getByRole("img", { name: "LED on" }).waitFor();
  }));

void test("the prompt takes keys, an input method and a paste, and explains its errors", () =>
  visit("", {}, async (page) => {
    await toPrompt(page);
    await page.keyboard.type('?"');
    const input = await page.context().newCDPSession(page);
    await input.send("Input.imeSetComposition", {
      text: "げー",
      selectionStart: 2,
      selectionEnd: 2,
    });
    await page.locator(".composed", { hasText: "げー" }).waitFor();
    await input.send("Input.insertText", { text: "げーむ" });
    await page.keyboard.press("Enter");
    await shows(page, /^ｹﾞｰﾑ$/);
    await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "NEW\r\n10 ?6*7\r\n20 ?1/0\r\nRUN\r\n");
      document.activeElement?.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    });
    await shows(page, /^42$/);
    await page.locator(".caption.fault", { hasText: "20" }).waitFor();
    assert.equal(await stored(page, "machine.bas", "1/0"), "10 ?6*7\n20 ?1/0\n");
  }));

void test("the machine and the editor change one program, which a reload keeps", () =>
  visit("", {}, async (page) => {
    await drop(page, "' my note\nLET [0],7\n1 ?[0]*A\n");
    await shows(page, /^1 \?\[0\]/);
    await page.keyboard.type("2 end\nrenum\n");
    assert.equal(
      await stored(page, "machine.bas", "20 END"),
      "' my note\nLET [0],7\n10 ?[0]*A\n20 END\n",
    );
    await page.locator(".listing").getByRole("textbox").click();
    await page.keyboard.press("Control+End");
    await page.keyboard.insertText("5 A=6");
    await page.locator(".screen").click();
    await page.keyboard.type("cls:run\n");
    await shows(page, /^42$/);
    await page.reload();
    await shows(page, /^OK$/);
    await button(page, "Run").click();
    await shows(page, /^42$/);
  }));

void test("a click moves the cursor, and a program past 1 KB gets more memory", () =>
  visit("", {}, async (page) => {
    const padding = [2, 3, 4, 5, 6, 7].map((line) => `${line} '${"A".repeat(200)}\n`);
    await drop(page, `1 CLS:?"BIG":END\n${padding.join("")}`);
    await page.locator(".caption", { hasText: "2 KB" }).waitFor();
    await button(page, "Run").click();
    await shows(page, /^BIG\nOK$/);
    await page.locator(".screen").click({ position: { x: 3, y: 3 } });
    await page.keyboard.type("x");
    await shows(page, /^XB?IG$/);
  }));

void test("a replaced program is kept and offered back, and a bad file replaces nothing", () =>
  visit("", {}, async (page) => {
    // ゲーム in Shift_JIS.
    const word = [0x83, 0x51, 0x81, 0x5b, 0x83, 0x80];
    await drop(page, [...Buffer.from("' mine\r\n10 ?\""), ...word, ...Buffer.from('"\r\n')]);
    await shows(page, /^10 \?"ｹﾞｰﾑ"$/);
    await drop(page, [0x89, ...Buffer.from("PNG\r\n\x1a\n"), 0, 0, 0, 13]);
    await page.locator(".toasts p").waitFor();
    await button(page, "Open").click();
    await assertUsable(page);
    await page.getByRole("button", { name: /^hello/ }).click();
    await shows(page, /^HELLO!$/);
    await button(page, "Bring it back").click();
    await stored(page, "machine.bas", "' mine");

    await page.evaluate((key) => localStorage.setItem(key, "10 SAVE 5"), `${FOLDER}link.bas`);
    await page.evaluate(() => (location.hash = "#/machine?open=link.bas"));
    await shows(page, /^10 SAVE 5$/);
    await page.waitForURL(/#\/machine$/);
    const disk = await page.evaluate(() =>
      Object.keys(localStorage).filter((it) => /disk/.test(it)),
    );
    assert.deepEqual(disk, [`${FOLDER}disk/kept-1.bas`]);
  }));

void test("slots are shared by the dialogs and by SAVE and LOAD, and the program downloads", () =>
  visit("", {}, async (page) => {
    await drop(page, "10 'ONE\n");
    await shows(page, /'ONE/);
    await button(page, "Save").click();
    await assertUsable(page);
    const downloading = page.waitForEvent("download");
    await button(page, "Download as a file").click();
    assert.equal(readFileSync(await (await downloading).path(), "utf8"), "10 'ONE\n");
    await page.getByLabel("A slot's number").fill("a/b");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").waitFor();
    await page.getByLabel("A slot's number").fill("3");
    await page.keyboard.press("Enter");
    await page.locator(".screen textarea:focus").waitFor();
    await page.keyboard.type("10 'two\nsave 4\n");
    await stored(page, "disk/slot-004.bas", "TWO");
    await page.keyboard.type("load 3\n");
    await stored(page, "machine.bas", "ONE");
    await button(page, "Open").click();
    await page.getByRole("button", { name: "Slot 4 10 'TWO" }).click();
    assert.equal(await stored(page, "machine.bas", "TWO"), "10 'TWO\n");
  }));

void test("the inspector pauses, steps and steps back, and Back closes it", () =>
  visit("", {}, async (page) => {
    await drop(page, "10 A=A+1:GOTO 10");
    await shows(page, /GOTO 10/);
    await button(page, "Run").click();
    await button(page, "Inspector").click();
    await button(page, "Pause").click();
    const panel = page.getByRole("group", { name: "Inspector" });
    await panel.getByText("PAUSED").waitFor();
    const count = Number(/A=(\d+)/.exec((await panel.textContent()) ?? "")?.[1]);
    for (const [name, value] of [
      ["Step", count + 1],
      ["Step back", count],
    ] as const) {
      await button(page, name).click();
      await button(page, name).click();
      await panel.filter({ hasText: new RegExp(`A=${value}\\b`) }).waitFor();
    }
    assert.doesNotMatch((await panel.textContent()) ?? "", /Ctrl/);
    await assertUsable(page);
    await page.goBack();
    await panel.waitFor({ state: "detached" });
  }));

void test("an endless loop at top speed stops, and the prompt asks for no frames", () =>
  visit("", {}, async (page) => {
    await drop(page, "10 A=A+1:GOTO 10");
    await shows(page, /GOTO 10/);
    await page.getByLabel("Speed").selectOption("max");
    await button(page, "Run").click();
    await button(page, "Stop").click();
    await shows(page, /Break in 10/);
    const requests = await page.evaluate(`(async () => {
      const request = requestAnimationFrame;
      const frames = async (count) => { while (count--) await new Promise(request); };
      await frames(20);
      let requests = 0;
      requestAnimationFrame = (call) => (requests++, request(call));
      await frames(20);
      return requests;
    })()`);
    assert.equal(requests, 0);
  }));

void test("the single file sounds a square wave, unless it is muted", () =>
  visit(pathToFileURL(join(SITE, "sanmoku.html")).href, {}, async (page) => {
    await toPrompt(page);
    await page.evaluate(`{
      const set = AudioParam.prototype.setValueAtTime;
      window.values = [];
      AudioParam.prototype.setValueAtTime = function (value, time) {
        values.push(value);
        return set.call(this, value, time);
      };
    }`);
    await button(page, "Mute").click();
    await page.keyboard.type('beep:wait 9:?"done"\n');
    await shows(page, /^DONE$/);
    assert.deepEqual(await page.evaluate("values"), []);
    await button(page, "Mute").click();
    await page.keyboard.type("beep\n");
    await page.waitForFunction(() =>
      (Reflect.get(window, "values") as number[]).some((it) => it > 100),
    );
  }));
