/** Objects that allow only what Figma's typings allow, and say so when the stand-in lacks something. */

import { membersOf } from "./typings";

export interface Behaviour {
  models(member: string): boolean;
  get(member: string): unknown;
  set(member: string, value: unknown): void;
}

/** Mistakes that Figma may punish in any way. They are listed too, so that a `catch` in the plugin cannot hide one. */
export class Misuses {
  readonly all: string[] = [];

  raise(message: string): never {
    this.all.push(message);
    throw new Error(message);
  }
}

export function strictObject(name: string, misuses: Misuses, behaviour: Behaviour): object {
  const members = membersOf(name);
  const require = (member: string) => {
    if (!members.has(member)) misuses.raise(`${name} has no ${member}.`);
    if (!behaviour.models(member)) misuses.raise(`The stand-in does not model ${name}.${member}.`);
  };
  return new Proxy(
    {},
    {
      has: (_, member) => typeof member === "string" && members.has(member),
      get(_, member) {
        // `await` looks for `then` on everything.
        if (typeof member === "symbol" || member === "then") return undefined;
        require(member);
        return behaviour.get(member);
      },
      set(_, member: string, value) {
        require(member);
        if (!members.get(member)?.writable) misuses.raise(`${name}.${member} is read-only.`);
        behaviour.set(member, value);
        return true;
      },
    },
  );
}

export function strictly(name: string, misuses: Misuses, implementation: object): object {
  return strictObject(name, misuses, {
    models: (member) => member in implementation,
    get: (member): unknown => Reflect.get(implementation, member),
    set(member, value) {
      if (!Reflect.set(implementation, member, value)) misuses.raise(`${name}.${member} cannot be set directly.`);
    },
  });
}

/** Figma hands out copies that cannot be changed in place. */
export function frozen<T>(value: T): T {
  if (typeof value === "object" && value !== null) {
    Object.values(value).forEach(frozen);
    Object.freeze(value);
  }
  return value;
}
