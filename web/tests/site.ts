// The built site on localhost, and Chromium to drive it.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join, resolve } from "node:path";
import { after } from "node:test";

import type axe from "axe-core";
import { type Browser, type BrowserContextOptions, type Page, chromium } from "playwright-core";

export const SITE = resolve(import.meta.dirname, "../../target/web");
export const SIZES = {
  phone: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
  tablet: { viewport: { width: 820, height: 1180 }, hasTouch: true },
  laptop: { viewport: { width: 1366, height: 700 } },
  projector: { viewport: { width: 1920, height: 1080 } },
} satisfies Record<string, BrowserContextOptions>;

const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Serves the site until `close` is called. `change` may alter a file on its way. */
export async function serve(
  change = (_name: string, contents: Buffer): Buffer | string => contents,
) {
  const server = createServer((request, response) => {
    const name = new URL(request.url ?? "", "http://localhost").pathname.slice(1) || "index.html";
    if (!existsSync(join(SITE, name))) return void response.writeHead(404).end();
    response.setHeader("Content-Type", MEDIA_TYPES[extname(name)] ?? "application/octet-stream");
    response.end(change(name, readFileSync(join(SITE, name))));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, close };
}

/** The program with the first of these names that is on the PATH. */
export function onPath(...names: string[]): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const found = names.flatMap((name) => folders.map((it) => join(it, name))).find(existsSync);
  assert(found, `${names.join(" or ")} is not on the PATH`);
  return found;
}

let browser: Promise<Browser> | undefined;
let server: ReturnType<typeof serve> | undefined;

after(async () => {
  await (await browser)?.close();
  (await server)?.close();
});

/**
 * Opens the site at `address` (such as `#/course/3`, or a whole URL) in a fresh profile, and gives
 * the page to `use`. An uncaught error, or a request to any other host, fails the test.
 */
export async function visit(
  address: string,
  options: BrowserContextOptions,
  use: (page: Page) => Promise<void>,
): Promise<void> {
  browser ??= chromium.launch({
    executablePath: onPath("chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-gpu", "--disable-quic"],
  });
  server ??= serve();
  const url = new URL(address, (await server).url);
  const context = await (
    await browser
  ).newContext({ locale: "en-GB", ...SIZES.laptop, ...options });
  const faults: string[] = [];
  context.on("weberror", (it) => faults.push(String(it.error().stack)));
  context.on("console", (it) => it.type() === "error" && faults.push(it.text()));
  context.on("request", (it) => {
    if (/^https?:/.test(it.url()) && new URL(it.url()).host !== url.host) faults.push(it.url());
  });
  try {
    const page = await context.newPage();
    await page.goto(url.href);
    await page.locator("main").waitFor();
    await use(page);
  } finally {
    await context.close();
    if (faults.length) console.error(faults.join("\n"));
  }
  assert.deepEqual(faults, []);
}

/** Fails if axe-core finds anything serious, or the page is wider than the screen. */
export async function assertUsable(page: Page): Promise<void> {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8"));
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  const serious = violations.filter((it) => it.impact === "serious" || it.impact === "critical");
  assert.deepEqual(
    serious.map((it) => `${it.id}: ${it.nodes.map((node) => node.html.slice(0, 120)).join(" | ")}`),
    [],
  );
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert(width <= (page.viewportSize()?.width ?? 0), `the page is ${width} pixels wide`);
}
