/** Changing text that the designer made. */

import { ancestorsOf, textsIn } from "./layers";
import { Refusal } from "./refusal";

/** Figma throws when text is changed, or even moved to another parent, before its fonts are loaded. */
export async function loadFontsIn(layer: SceneNode): Promise<void> {
  for (const text of textsIn(layer)) {
    const fonts = fontsOf(text);
    if (text.hasMissingFont) {
      const families = [...new Set(fonts.map((font) => font.family))];
      throw new Refusal(`A tooltip was left as it is, because its font (${families.join(", ")}) is missing.`);
    }
    await Promise.all(fonts.map((font) => figma.loadFontAsync(font)));
  }
}

export async function setText(text: TextNode, characters: string): Promise<void> {
  await loadFontsIn(text);
  if (!setThroughProperty(text, "characters", characters)) text.characters = characters;
  // `setProperties` can fail without a word.
  if (text.characters !== characters) throw new Refusal("Figma did not take the new text of a tooltip.");
}

export function hide(text: TextNode): void {
  if (!setThroughProperty(text, "visible", false)) text.visible = false;
}

/** Where a component property drives the field, sets that, as the designer would. */
function setThroughProperty(text: TextNode, field: "characters" | "visible", value: string | boolean): boolean {
  const property = text.componentPropertyReferences?.[field];
  if (!property) return false;
  const owner = ancestorsOf(text).find((node) => node.type === "INSTANCE" && property in node.componentProperties);
  if (owner?.type !== "INSTANCE") return false;
  owner.setProperties({ [property]: value });
  return true;
}

function fontsOf(text: TextNode): FontName[] {
  if (text.fontName !== figma.mixed) return [text.fontName];
  return text.getStyledTextSegments(["fontName"]).map((segment) => segment.fontName);
}
