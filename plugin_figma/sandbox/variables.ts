/** Follows the variables that the checked frames use. Figma has no event for a change of one, so they are polled. */

const POLL_MS = 1000;

const lastValues = new Map<string, string>();

export async function followVariables(ids: string[], onChange: (ids: string[]) => void): Promise<void> {
  const wasPolling = lastValues.size > 0;
  for (const id of ids) if (!lastValues.has(id)) lastValues.set(id, await valuesOf(id));
  if (!wasPolling && lastValues.size) pollLater(onChange);
}

function pollLater(onChange: (ids: string[]) => void): void {
  const poll = async () => {
    const changed = [];
    for (const [id, last] of lastValues) {
      const values = await valuesOf(id);
      if (values !== last) changed.push(id);
      lastValues.set(id, values);
    }
    if (changed.length) onChange(changed);
    pollLater(onChange);
  };
  setTimeout(() => void poll(), POLL_MS);
}

/** In every mode, and with those of the variables that it refers to. */
export async function valuesOf(id: string): Promise<string> {
  const ids = new Set([id]);
  const values = [];
  for (const each of ids) {
    // One of a library that is out of reach cannot change either.
    const variable = await figma.variables.getVariableByIdAsync(each).catch(() => null);
    for (const value of Object.values(variable?.valuesByMode ?? {})) {
      if (typeof value === "object" && "id" in value) ids.add(value.id);
      values.push(value);
    }
  }
  return JSON.stringify(values);
}
