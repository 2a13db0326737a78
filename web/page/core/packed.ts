export function unzipped(packed: Response): Response {
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
}

/** The contents of an element of the single file, which holds them gzipped and in base64. */
export function unpacked(element: Element | null): Response {
  const bytes = Uint8Array.from(atob(element?.textContent ?? ""), (it) => it.charCodeAt(0));
  return unzipped(new Response(bytes));
}
