// Stands in for Node's `stream/web`, which the xz decoder imports.

export const { ReadableStream } = globalThis;
