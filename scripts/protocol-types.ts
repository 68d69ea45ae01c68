/** Turns the companion's JSON Schema into TypeScript. */

import { execFileSync } from "node:child_process";

import { compile, type JSONSchema } from "json-schema-to-typescript";

export async function protocolTypes(): Promise<string> {
  const printed = execFileSync("python", ["-m", "companion_server.protocol"], { encoding: "utf8" });
  return compile(JSON.parse(printed) as JSONSchema, "Protocol", {
    bannerComment: "// Generated from companion_server/protocol by `npm run build`. Do not edit.",
    additionalProperties: false,
    unreachableDefinitions: true,
  });
}
