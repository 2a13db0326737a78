// Loads the core, and gives it the browser as its host.

import initialise, { connect } from "../../generated/core";
import { files } from "./files";
import { unpacked } from "./packed";
import { Workers } from "./workers";

let workers: Workers | undefined;

export async function startCore(onFailure: (reason: string) => void): Promise<void> {
  // Compiling from bytes works whatever media type a school's server gives the file.
  const module = await WebAssembly.compile(await unpacked("core"));
  await initialise({ module_or_path: module });
  workers = new Workers(module, onFailure);
  connect(files, workers, navigator.hardwareConcurrency || 2);
}

/** Calls `listener` whenever a job has moved on or ended, until the result is called. */
export function onJobChange(listener: () => void): () => void {
  workers?.listeners.add(listener);
  return () => workers?.listeners.delete(listener);
}
