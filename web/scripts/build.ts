// Bundles the page with the wasm that `cargo xtask web` has left in generated/.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { type BuildOptions, buildSync } from "esbuild";

import { toText } from "../page/core/septets";

const SITE = "../target/web";

/** Classic scripts, since a page opened from a file can start no other kind of worker. */
function bundle(entry: string, define: Record<string, unknown> = {}): { js: string; css: string } {
  const options: BuildOptions = {
    entryPoints: [entry],
    bundle: true,
    minify: true,
    charset: "utf8",
    format: "iife",
    target: ["chrome100", "firefox113", "safari16.4"],
    define: Object.fromEntries(Object.entries(define).map(([k, v]) => [k, JSON.stringify(v)])),
    alias: { "stream/web": "./page/core/web-streams.ts" },
    outdir: SITE,
    write: false,
  };
  const files = buildSync(options).outputFiles ?? [];
  const text = (ending: string) => files.find((it) => it.path.endsWith(ending))?.text ?? "";
  return { js: text(".js"), css: text(".css") };
}

function fingerprint(contents: string | Buffer): string {
  return createHash("sha256").update(contents).digest("hex").slice(0, 12);
}

function page(head: string, body: string): string {
  const template = readFileSync("page/index.html", "utf8");
  return template.replace("<!-- head -->", () => head).replace("<!-- body -->", () => body);
}

// The page unpacks these itself, since a school's server may not compress them. Their names do not
// end in .xz, because some servers would then say that the browser should.
const wasm = readFileSync("generated/core.xz");
const weights = readFileSync("generated/master.xz");
const { js, css } = bundle("page/main.tsx", { WORKER_SOURCE: bundle("page/worker.ts").js });

// Each name changes with its contents, so that a new version never meets an old cached part.
const names = {
  wasm: `core-${fingerprint(wasm)}.bin`,
  weights: `master-${fingerprint(weights)}.bin`,
  js: `page-${fingerprint(js)}.js`,
  css: `page-${fingerprint(css)}.css`,
};
const site = new Map<string, string | Buffer>([
  ...readdirSync("static").map((name) => [name, readFileSync(`static/${name}`)] as const),
  [names.wasm, wasm],
  [names.js, js],
  [names.css, css],
  [
    "index.html",
    page(
      `<link rel="icon" href="icon.svg"><link rel="apple-touch-icon" href="icon-192.png">` +
        `<link rel="manifest" href="manifest.webmanifest"><link rel="stylesheet" href="${names.css}">` +
        `<link id="core" rel="preload" as="fetch" crossorigin href="${names.wasm}">` +
        `<link id="master" rel="alternate" href="${names.weights}">`,
      `<script src="${names.js}"></script>`,
    ),
  ],
]);
const firstView = [...site.values()].reduce((sum, it) => sum + gzipSync(it).length, 0);
const version = fingerprint(Buffer.concat([...site.values()].map((it) => Buffer.from(it))));
const kept = { FILES: [...site.keys()], ON_DEMAND: names.weights, VERSION: version };
site.set("offline.js", bundle("page/offline.ts", kept).js);
site.set(names.weights, weights);

// The single file carries its parts compressed, since nothing compresses it on its way.
const zipped = (text: string) => gzipSync(text, { level: 9 });
const packed = (id: string, contents: Buffer) =>
  `<script id="${id}" type="application/octet-stream">${toText(contents)}</script>`;
const icon = `data:image/svg+xml,${encodeURIComponent(readFileSync("static/icon.svg", "utf8"))}`;
const single = page(
  `<link rel="icon" href="${icon}">`,
  packed("core", wasm) +
    packed("master", weights) +
    packed("style", zipped(css)) +
    packed("script", zipped(js)) +
    `<script>${bundle("page/unpack.ts").js}</script>`,
);
site.set("sanmoku.html", single);
site.set("THIRD-PARTY-LICENSES.txt", readFileSync("../THIRD-PARTY-LICENSES.txt"));

rmSync(SITE, { recursive: true, force: true });
mkdirSync(SITE, { recursive: true });
for (const [name, contents] of site) writeFileSync(`${SITE}/${name}`, contents);
const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(2)} MB`;
console.log(
  `first view ${megabytes(firstView)} gzipped; sanmoku.html ${megabytes(Buffer.byteLength(single))}`,
);
