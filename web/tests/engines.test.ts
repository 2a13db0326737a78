// The site and the single file in the other two engines: the core starts, workers play a seeded game
// just as the native program does, and the browser keeps a file.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { launch } from "puppeteer-core";

import { SITE, onPath, serve } from "./site";

const GAME = "#/table?black=alphabeta&white=random&board=4x4&seed=1";
/** From `sanmoku play alphabeta random --board 4x4 --seed 1`. */
const RECORD = "D3c5C6e3F3d6C4c3F5f6E6f4";

interface Driver {
  go(url: string): Promise<unknown>;
  /** The value of an expression. */
  ask(expression: string): Promise<unknown>;
}

async function until(what: string, isSo: () => Promise<unknown>): Promise<void> {
  for (let tries = 0; !(await isSo().catch(() => false)); tries++) {
    assert(tries < 600, `still waiting for ${what}`);
    await setTimeout(200);
  }
}

async function tryBothForms(driver: Driver): Promise<void> {
  const server = await serve();
  const holds = (expression: string) => until(expression, () => driver.ask(expression));
  for (const url of [server.url, pathToFileURL(`${SITE}/sanmoku.html`).href]) {
    await driver.go(url);
    await holds(`!!document.querySelector("main canvas")`);
    await holds(`Object.keys(localStorage).some((key) => key.endsWith("/machine.bas"))`);
    // WebKit may lose the answer of a script that navigates, so this too is asked until it holds.
    await holds(`location.hash.startsWith("#/table") || !(location.hash = "${GAME}")`);
    await holds(`location.hash.includes("moves=${RECORD}")`);
  }
  server.close();
}

test("Firefox", async () => {
  const executablePath = onPath("firefox-esr", "firefox");
  const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000 });
  try {
    const page = await browser.newPage();
    await tryBothForms({ go: (url) => page.goto(url), ask: (it) => page.evaluate(it) });
  } finally {
    await browser.close();
  }
});

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

test("WebKit", async () => {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["-a", onPath("WebKitWebDriver"), `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const call = async (method: string, path: string, body?: object) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = (await response.json()) as { value: unknown };
    assert(response.ok, JSON.stringify(value));
    return value;
  };
  try {
    await until("the driver", () => call("GET", "/status"));
    const { sessionId } = (await call("POST", "/session", { capabilities: {} })) as {
      sessionId: string;
    };
    const session = `/session/${sessionId}`;
    await tryBothForms({
      go: (url) => call("POST", `${session}/url`, { url }),
      ask: (it) => call("POST", `${session}/execute/sync`, { script: `return ${it}`, args: [] }),
    });
    await call("DELETE", session);
  } finally {
    // The driver, its display and its browser are one group.
    if (driver.pid) process.kill(-driver.pid);
  }
});
