// Times BASIC in the site's wasm and natively, in processor seconds, the best of three runs.
// usage: npx tsx benches/basic.ts SANMOKU LISTING...

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";

import { runMachine } from "../tests/core";

const [native = "", ...listings] = process.argv.slice(2);

function best(measure: () => number): number {
  return Math.min(measure(), measure(), measure());
}

function inWasm(listing: string): number {
  const before = process.cpuUsage();
  runMachine({ file: readFileSync(listing) });
  return process.cpuUsage(before).user / 1e6;
}

function natively(listing: string): number {
  const script = 'TIMEFORMAT=%U; { time "$0" run "$1" --headless >/dev/null; } 2>&1';
  return Number(execFileSync("bash", ["-c", script, native, listing]));
}

for (const listing of listings) {
  const [wasm, own] = [best(() => inWasm(listing)), best(() => natively(listing))];
  const figures = `${wasm.toFixed(2)} s in wasm, ${own.toFixed(2)} s natively`;
  console.log(`${basename(listing).padEnd(14)}${figures}, ratio ${(wasm / own).toFixed(2)}`);
}
