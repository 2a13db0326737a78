import "./ui/theme.css";

import { render } from "preact";

import { startCore } from "./core/start";
import { messageOf, say, tr } from "./core/text";
import { App } from "./shell/App";
import { toast } from "./ui/Toasts";

async function main(root: HTMLElement): Promise<void> {
  try {
    await startCore((reason) => toast(say(messageOf(new Error(reason)))));
  } catch (error) {
    console.error(error);
    root.textContent = tr(
      "sanmoku could not start. Reload the page, or try a newer browser.",
      "sanmoku を始められませんでした。ページを読みこみ直すか、新しいブラウザーを使ってください。",
    );
    return;
  }
  root.replaceChildren();
  render(<App />, root);
  // The single file has no service worker, and needs none.
  if (document.getElementById("core") instanceof HTMLLinkElement && "serviceWorker" in navigator) {
    await navigator.serviceWorker.register("offline.js").catch(console.warn);
  }
}

void main(document.getElementById("app") ?? document.body);
