/** Turns the JSON Schema of the companion's messages and reports into TypeScript. */

import { execFileSync } from "node:child_process";

import { compile, type JSONSchema } from "json-schema-to-typescript";

const PRINT_REPORT_SCHEMA = `
import json, msgspec
from companion_server.reports.contents import Report
print(json.dumps(msgspec.json.schema(Report)))`;

interface Schema {
  $defs: Record<string, JSONSchema>;
}

interface ProtocolSchema extends Schema {
  protocol: number;
  max_message_bytes: number;
  corrections_suffix: string;
  replies: Record<string, string>;
}

export async function protocolTypes(): Promise<string> {
  const messages = schemaFrom("-m", "companion_server.protocol") as ProtocolSchema;
  const { protocol, max_message_bytes, corrections_suffix, replies } = messages;
  const $defs = { ...messages.$defs, ...schemaFrom("-c", PRINT_REPORT_SCHEMA).$defs };
  const anyOf = ["Call", "Answer", "Report"].map((name) => ({ $ref: `#/$defs/${name}` }));

  // The companion always writes every field, defaults included. Only what we send may leave some out.
  const sent = reachable("Call", $defs);
  for (const [name, record] of Object.entries($defs)) {
    if (!sent.has(name)) record.required = Object.keys(record.properties ?? {});
  }

  const records = await compile({ anyOf, $defs }, "Message", {
    bannerComment: "// Generated from the companion's records by `npm run build`. Do not edit.",
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
  });
  return `${records}
export type Request = Call["request"];
export type Design = Check["designs"][number];
export type IconSource = Rate["icon"];
export type Edit = Edits["edits"][number];
export type Shape = Overlay["shapes"][number];

export interface Replies {
${Object.entries(replies)
  .map(([request, reply]) => `  "${request}": ${reply};`)
  .join("\n")}
}

export const PROTOCOL = ${protocol};
export const MAX_MESSAGE_BYTES = ${max_message_bytes};
export const CORRECTIONS_SUFFIX = "${corrections_suffix}";
`;
}

function schemaFrom(...pythonArguments: string[]): Schema {
  return JSON.parse(execFileSync("python", pythonArguments, { encoding: "utf8" }), adapt) as Schema;
}

/** MessagePack carries bytes as they are, and all our tuples hold numbers. */
function adapt(_key: string, value: unknown): unknown {
  const schema = value as JSONSchema | null;
  if (schema?.contentEncoding === "base64") return { tsType: "Uint8Array" };
  if (Array.isArray(schema?.prefixItems))
    return { ...schema, tsType: `[${schema.prefixItems.map(() => "number").join()}]` };
  return value;
}

function reachable(name: string, records: Record<string, JSONSchema>, found = new Set<string>()): Set<string> {
  found.add(name);
  for (const [, other = ""] of JSON.stringify(records[name]).matchAll(/#\/\$defs\/(\w+)/g)) {
    if (!found.has(other)) reachable(other, records, found);
  }
  return found;
}
