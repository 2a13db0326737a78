/** Offers `contents` to the user as a file. */
export function download(name: string, contents: string | Uint8Array): void {
  const part = typeof contents === "string" ? contents : new Uint8Array(contents);
  const href = URL.createObjectURL(new Blob([part], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari starts to read it only after its own question has been answered.
  setTimeout(() => URL.revokeObjectURL(href), 120_000);
}
