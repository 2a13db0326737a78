import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { fromText, toText } from "../page/core/septets";

test("any bytes come back from their text, which nothing in HTML disturbs", () => {
  for (let length = 0; length < 200; length++) {
    const mixed = createHash("shake256", { outputLength: length }).update("seed").digest();
    for (const bytes of [mixed, ...[0, 0x3c, 0x80, 0xff].map((it) => Buffer.alloc(length, it))]) {
      const text = toText(bytes);
      assert.deepEqual(Buffer.from(fromText(text)), bytes);
      assert.doesNotMatch(text, /[\0\r\n<]/);
      assert(Buffer.byteLength(text) <= (length * 8) / 7 + 5);
    }
  }
});
