// Loads the core, and gives it the browser as its host.

import initialise, { connect } from "../../generated/core";
import { files } from "./files";
import { unpacked, unzipped } from "./packed";
import { Workers } from "./workers";

let workers: Workers | undefined;

export async function startCore(onFailure: (reason: string) => void): Promise<void> {
  const element = document.getElementById("core");
  const source =
    element instanceof HTMLLinkElement ? unzipped(await fetch(element.href)) : unpacked(element);
  // Compiling from bytes works whatever media type a school's server gives the file.
  const module = await WebAssembly.compile(await source.arrayBuffer());
  await initialise({ module_or_path: module });
  workers = new Workers(module, onFailure);
  connect(files, workers, navigator.hardwareConcurrency || 2);
}

/** Calls `listener` whenever a job has moved on or ended, until the result is called. */
export function onJobChange(listener: () => void): () => void {
  workers?.listeners.add(listener);
  return () => workers?.listeners.delete(listener);
}
