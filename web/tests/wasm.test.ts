// The site's build of the core gives what the native build gives. SANMOKU names the native program,
// and SANMOKU_SHARED the folder with the cases that were recorded from the firmware.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { type Run, reportOf, runCommand, runMachine } from "./core";

const { SANMOKU, SANMOKU_SHARED } = process.env;

interface Case extends Omit<Run, "file"> {
  name: string;
  command?: string;
  file?: string;
  width?: number;
  screen?: string[];
  variables?: Record<string, number>;
  program?: string[] | "as typed";
}

function screenIn(memory: Buffer, width: number): string[] {
  const row = (at: number) => memory.toString("latin1", at, at + width).replace(/\0+$/, "");
  const rows = Array.from({ length: (width * 3) / 4 }, (_, index) => row(0x900 + index * width));
  return rows.slice(0, rows.findLastIndex(Boolean) + 1);
}

function variablesIn(memory: Buffer): Record<string, number> {
  const name = (cell: number) => (cell < 102 ? `[${cell}]` : String.fromCharCode(cell - 102 + 65));
  const cells = Array.from(
    { length: 128 },
    (_, it) => [name(it), memory.readInt16LE(0x800 + 2 * it)] as const,
  );
  return Object.fromEntries(cells.filter(([, value]) => value !== 0));
}

function programIn(memory: Buffer): string[] {
  const lines = [];
  for (let at = 0xc00; at < 0x1000 && memory.readUInt16LE(at); at += memory.readUInt8(at + 2) + 4) {
    const text = memory.toString("latin1", at + 3, at + 3 + memory.readUInt8(at + 2));
    lines.push(`${memory.readUInt16LE(at)} ${text.split("\0")[0]}`);
  }
  return lines;
}

test("it passes the firmware's cases", { skip: !SANMOKU_SHARED }, (context) => {
  const folder = join(SANMOKU_SHARED ?? "", "conformance/cases");
  const lines = readdirSync(folder).flatMap((it) =>
    readFileSync(join(folder, it), "utf8").split("\n"),
  );
  const cases = lines.filter(Boolean).map((line) => JSON.parse(line) as Case);
  assert(cases.length > 1000);
  for (const { name, command, file, width = 32, screen, variables, program, ...run } of cases) {
    const listing = file === undefined ? undefined : readFileSync(join(folder, "../..", file));
    const memory = runMachine({ ...run, file: listing, runs: command !== "load" });
    if (screen) assert.deepEqual(screenIn(memory, width), screen, name);
    if (variables) assert.deepEqual(variablesIn(memory), variables, name);
    const wanted = program === "as typed" ? run.typed?.split("\n").slice(0, -2) : program;
    if (wanted) assert.deepEqual(programIn(memory), wanted, name);
  }
  context.diagnostic(`${cases.length} cases`);
});

/** Without its times, or the last digits of its fractions, in which two logarithms may differ. */
function steady(report: unknown): unknown {
  const value = (key: string, it: unknown) =>
    key === "time" ? undefined : typeof it === "number" ? Number(it.toPrecision(12)) : it;
  return JSON.parse(JSON.stringify(report, value));
}

test("it gives the native JSON for seeded commands", { skip: !SANMOKU }, () => {
  const commands: [string, object][] = [
    ["match corner random --games 3000", { players: ["corner", "random"], games: 3000 }],
    [
      "match basic:weighted alphabeta --games 40 --opening 4",
      { players: ["basic:weighted", "alphabeta"], games: 40, opening: 4 },
    ],
    ["match basic:lines random --sprt", { players: ["basic:lines", "random"], sprt: 20 }],
    ["match perfect:knodes=5 edge --games 4", { players: ["perfect:knodes=5", "edge"], games: 4 }],
    [
      "tournament random greedy basic:corner --games 50",
      { players: ["random", "greedy", "basic:corner"], games: 50 },
    ],
    [
      "sweep weighted --vary switch=0,40 --games 100",
      {
        player: "weighted",
        vary: [{ name: "switch", values: [0, 40] }],
        against: ["random"],
        games: 100,
      },
    ],
    ["audit basic:lines", { player: "basic:lines" }],
    ["explain alphabeta 4x4", { player: "alphabeta", board: "4x4" }],
  ];
  for (const [line, request] of commands) {
    const words = line.split(" ");
    const native: unknown = JSON.parse(
      execFileSync(SANMOKU ?? "", [...words, "--seed", "7", "--json"], { encoding: "utf8" }),
    );
    assert.deepEqual(
      steady(runCommand(words[0] ?? "", { ...request, seed: 7 })),
      steady(native),
      line,
    );
  }
});

test("its advice names no option of the command line", () => {
  const report = reportOf("match", { players: ["first", "greedy"], games: 10 }, "blocks");
  assert.match(report, /Try a random opening of 4 moves/);
  assert.doesNotMatch(report, /--opening/);
});
