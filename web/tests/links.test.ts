// Reading and writing links, in the site's wasm.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import { ichigojam_web_link, onefivecrowd_link, read_link, write_link } from "../generated/core";
import { runMachine } from "./core";

const LISTING = Buffer.from('10 ?"ｶﾅ(1)";A+1\n20 \'END\n');

function read(link: string) {
  return JSON.parse(read_link(link)) as {
    kind: string;
    name: string;
    text: string;
    file: number[];
  };
}

function assertRefused(link: string, words: RegExp) {
  assert.throws(
    () => read_link(link),
    (thrown) => typeof thrown === "string" && words.test(thrown),
  );
}

test("a link of format 1 keeps opening", () => {
  const data = deflateSync("さくら\n10 M=[64]\n").toString("base64url");
  for (const end of ["", ".", "\n", "。"]) {
    const { kind, name, text } = read(`https://example.org/#/link/1/player/${data}${end}`);
    assert.deepEqual([kind, name, text], ["player", "さくら", "10 M=[64]\n"]);
  }
});

test("the other emulators' links are written as they write them, and read back", () => {
  const escaped = encodeURIComponent(LISTING.toString()).replace(
    /[()']/g,
    (it) => `%${it.charCodeAt(0).toString(16)}`,
  );
  assert.equal(ichigojam_web_link(LISTING), `https://ichigojam.github.io/web/#${escaped}`);
  const memory = Buffer.from("\x0a\0\x02?1", "latin1").toString("base64url");
  assert.equal(
    onefivecrowd_link(Buffer.from("10 ?1")),
    `https://onefivecrowd.mikecat.work/#prg=${memory}`,
  );
  assert.match(read(`x#prg=${memory}&text=20%20END%0A`).text, /^10 \?1\n20 END\n$/);

  const withData = Buffer.from("10 ?PEEK(#FF0)\nPOKE #FF0,42\n");
  for (const file of [LISTING, withData]) {
    const program = (file: Uint8Array) => runMachine({ file, runs: false }).subarray(0xc00, 0x1000);
    for (const link of [
      ichigojam_web_link(file),
      onefivecrowd_link(file),
      write_link("program", "", file),
    ]) {
      assert.deepEqual(program(new Uint8Array(read(link).file)), program(file), link);
    }
  }
});

test("a link that is cut, changed, too large or too new is refused in words", () => {
  const link = write_link("program", "", LISTING);
  const start = link.lastIndexOf("/") + 1;
  for (let end = "#/link/".length; end < link.length; end++)
    assertRefused(link.slice(0, end), /damaged/);
  // The last character has bits that carry nothing.
  for (let at = start; at < link.length - 1; at++) {
    const changed = link.slice(0, at) + (link[at] === "A" ? "_" : "A") + link.slice(at + 1);
    assertRefused(changed, /damaged/);
  }
  assertRefused(
    `#/link/1/program/${deflateSync(Buffer.alloc(1e7)).toString("base64url")}`,
    /too large/,
  );
  assertRefused(`#${"1".repeat(1e6)}`, /too large/);
  assertRefused(link.replace("/1/", "/2/"), /newer sanmoku/);
  assertRefused("https://example.org/#/nowhere", /nothing at this address/);
  assertRefused(write_link("game", "---------x", Buffer.from("B2b2")), /taken/);
});
