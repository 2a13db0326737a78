// The site's wasm in Node, with files in a map and the workers' part done on the spot.

import { readFileSync } from "node:fs";

import * as core from "../generated/core";

export const files = new Map<string, Uint8Array>();

core.initSync({ module: readFileSync(new URL("../generated/core_bg.wasm", import.meta.url)) });
core.keep_master_weights(readFileSync(new URL("../../roms/master.bin", import.meta.url)));
core.connect(
  {
    read: (path: string) => files.get(path),
    write: (path: string, contents: Uint8Array) => files.set(path, contents.slice()),
    remove: (path: string) => files.delete(path),
    paths: (start: string) => [...files.keys()].filter((path) => path.startsWith(start)).sort(),
  },
  { wake() {} },
  3,
);

/** A command's report. Its slices go through text, and finish in the reverse order of starting. */
export function reportOf(name: string, request: object, format: string): string {
  const command = new core.Command(name, JSON.stringify(request));
  let work: core.Work | undefined;
  while (!command.poll()) {
    const slices: { job: number; slice: string }[] = [];
    for (let next = core.next_slice(); next; next = core.next_slice()) {
      slices.unshift(JSON.parse(next) as (typeof slices)[number]);
    }
    for (const { job, slice } of slices) {
      Object.assign(globalThis, {
        postMessage: (output: string) => core.merge_output(job, output),
      });
      work ??= new core.Work(core.job_work(job));
      work.run(slice);
      core.end_slice(job);
    }
  }
  return command.report(format, "en");
}

export function runCommand(name: string, request: object): unknown {
  return JSON.parse(reportOf(name, request, "json"));
}

export interface Run {
  file?: Uint8Array;
  runs?: boolean;
  typed?: string;
  keys?: string[];
  seed?: number;
  frames?: number;
}

/** The memory that a headless run leaves, on a machine with an empty disk. */
export function runMachine({
  file,
  runs = true,
  typed = "",
  keys = [],
  seed,
  frames,
}: Run): Buffer {
  files.clear();
  if (file) files.set("program.bas", file);
  const request = { file: file && "program.bas", runs, keys: keys.join("\n"), seed, frames };
  return Buffer.from(core.run_headless(JSON.stringify(request), Buffer.from(typed, "latin1")));
}
