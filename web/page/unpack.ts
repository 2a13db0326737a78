// Adds the single file's style, and then starts its script.

import { unpacked } from "./core/packed";

async function add(tag: "style" | "script"): Promise<void> {
  const textContent = await unpacked(document.getElementById(tag)).text();
  document.head.append(Object.assign(document.createElement(tag), { textContent }));
}

void add("style").then(() => add("script"));
