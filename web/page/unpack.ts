// Adds the single file's style, and then starts its script.

import { fromText } from "./core/septets";

async function add(tag: "style" | "script"): Promise<void> {
  const zipped = new Response(fromText(document.getElementById(tag)?.textContent ?? ""));
  const unzipped = zipped.body?.pipeThrough(new DecompressionStream("gzip"));
  const textContent = await new Response(unzipped).text();
  document.head.append(Object.assign(document.createElement(tag), { textContent }));
}

void add("style").then(() => add("script"));
