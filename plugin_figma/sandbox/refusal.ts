/** Something that we will not or cannot do. Its message is one sentence for the designer. */
export class Refusal extends Error {}

/** Figma throws bare strings as well as errors, and starts many with the name of its own function. */
export function sentenceFor(thrown: unknown): string {
  if (thrown instanceof Refusal) return thrown.message;
  return `Figma refused: ${String(thrown).replace(/^(\w*Error: )?(in \w+: )?/, "")}`;
}
