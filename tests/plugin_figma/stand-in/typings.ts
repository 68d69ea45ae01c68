/** Reads from `@figma/plugin-typings` which members each kind of object has, so the stand-in cannot invent one. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import type TypeScript from "typescript";

const require = createRequire(import.meta.url);
const ts = require("typescript") as typeof TypeScript;

const text = readFileSync(require.resolve("@figma/plugin-typings/plugin-api.d.ts"), "utf8");
const { statements } = ts.createSourceFile("plugin-api.d.ts", text, ts.ScriptTarget.Latest, true);
const interfaces = new Map(statements.filter(ts.isInterfaceDeclaration).map((found) => [found.name.text, found]));
const known = new Map<string, Members>();

export type Members = Map<string, { writable: boolean }>;

export function membersOf(name: string): Members {
  const declaration = interfaces.get(name);
  if (!declaration) throw new Error(`The typings have no interface ${name}.`);
  const members = known.get(name) ?? collect(declaration);
  known.set(name, members);
  return members;
}

/** BOOLEAN_OPERATION gives BooleanOperationNode. */
export function interfaceOfNode(type: string): string {
  return `${type.toLowerCase().replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase())}Node`;
}

function collect(declaration: TypeScript.InterfaceDeclaration): Members {
  const bases = declaration.heritageClauses?.flatMap((clause) => clause.types) ?? [];
  const members: Members = new Map(bases.flatMap((base) => [...membersOf(base.expression.getText())]));
  for (const member of declaration.members) {
    const isReadOnly = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Readonly;
    if (member.name) members.set(member.name.getText(), { writable: ts.isPropertySignature(member) && !isReadOnly });
  }
  return members;
}
