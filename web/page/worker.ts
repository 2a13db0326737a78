// A worker: it does one slice of a job at a time, and posts the outputs as they come.

import { Work, initSync, keep_master_weights } from "../generated/core";
import type { FromWorker, ToWorker } from "./core/workers";

let work: Work | undefined;

const post = (message: FromWorker) => postMessage(message);

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      initSync({ module: data.module });
    } else if ("weights" in data) {
      keep_master_weights(new Uint8Array(data.weights));
    } else if ("work" in data) {
      work?.free();
      work = new Work(data.work);
    } else {
      work?.run(data.slice);
      post({ done: true });
    }
  } catch (error) {
    post({ failure: String(error) });
  }
});
