// A seed trains the same player in the site's build of the core as in the native one, which SANMOKU names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import * as core from "../generated/core";
import { files } from "./core";

const { SANMOKU } = process.env;

function trainInWasm(request: object): { listing: string; csv: string } {
  files.clear();
  const training = new core.Training(JSON.stringify(request), "out.bas");
  for (let next = core.next_slice(); next; next = core.next_slice()) {
    const { job, slice } = JSON.parse(next) as { job: number; slice: string };
    Object.assign(globalThis, { postMessage: (output: string) => core.merge_output(job, output) });
    const work = new core.Work(core.job_work(job));
    work.run(slice);
    work.free();
    core.end_slice(job);
  }
  assert(training.poll());
  training.keep();
  const listing = new TextDecoder().decode(files.get("out.bas"));
  return { listing, csv: training.report("csv", "en") };
}

for (const [player, game, against, games] of [
  ["menace", "tictactoe", "random", 50],
  ["basic:td", "tictactoe", "self", 10],
  ["td", "reversi", "self", 20],
  ["pairs", "reversi", "squares", 450],
] as const) {
  test(`${player} learns ${game} as it does natively`, { skip: !SANMOKU }, () => {
    const options = { game, against, games, second: "first", noise: 0.1, seed: 5 };
    const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
    const natively = (output: string) =>
      execFileSync(SANMOKU ?? "", ["train", player, ...flags, "--test-games=2", output], {
        encoding: "utf8",
        stdio: ["ignore", "pipe", "ignore"],
      });
    assert.deepEqual(trainInWasm({ player, ...options, test_games: 2 }), {
      listing: natively("--output=-"),
      csv: natively("--csv=-"),
    });
  });
}
