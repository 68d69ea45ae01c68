import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import type { Manifest } from "./desktop-app";

const read = (name: string) => readFileSync(`companion_server/bundles/figma/${name}`, "utf8");

test("the manifest asks for dynamic pages, and for the companion's port alone", () => {
  const { documentAccess, networkAccess } = JSON.parse(read("manifest.json")) as Manifest;
  assert.equal(documentAccess, "dynamic-page");
  assert.deepEqual(networkAccess.allowedDomains, ["ws://localhost:21847", "http://localhost:21847"]);
});

test("the bundle has one slot for the port and key", () => {
  assert.equal((read("code.js") + read("ui.html")).match(/__GLYPHWISE_CONNECTION__/g)?.length, 1);
});
