// The two large parts of the site, which come packed with xz.

import { XzReadableStream } from "xz-decompress";

import { fromText } from "./septets";

/** A part is a link in the site, and the text of an element in the single file. */
export async function unpacked(id: "core" | "master"): Promise<ArrayBuffer> {
  const element = document.getElementById(id);
  const packed =
    element instanceof HTMLLinkElement
      ? await fetch(element.href)
      : new Response(fromText(element?.textContent ?? ""));
  if (!packed.ok || !packed.body) throw new Error(`${packed.url}: ${packed.status}`);
  return new Response(new XzReadableStream(packed.body)).arrayBuffer();
}
