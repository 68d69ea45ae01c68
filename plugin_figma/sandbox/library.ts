/** The icon components of a page or a selection, as the files of a library. */

import { exportSvg } from "./exporting";
import { breathe, componentName, findLayers, isIconSized, isShown, searchQuickly, textsIn } from "./layers";
import type { ExportedComponent, FoundComponents } from "./messages";
import { Refusal, sentenceFor } from "./refusal";

/** Figma itself does not publish a component whose name starts so. */
const PRIVATE_NAME = /^[._]/;

/** Those in the selection or, with nothing selected, on the page. */
export function findIconComponents(): FoundComponents {
  const page = figma.currentPage;
  const { selection } = page;
  const roots: readonly (PageNode | SceneNode)[] = selection.length ? selection : [page];
  const components = searchQuickly(() => roots.flatMap(componentsIn)).filter(isIcon);
  if (!components.length) {
    throw new Refusal(
      selection.length
        ? "There is no icon component in the selection: select a section of them, or nothing to use the whole page."
        : "There is no icon component on this page: open the page that holds your icons.",
    );
  }
  const [only] = selection;
  const name = only && selection.length === 1 ? only.name : page.name;
  return { name, ids: [...new Set(components.map(({ id }) => id))] };
}

export async function exportComponents(ids: string[]): Promise<ExportedComponent[]> {
  await breathe();
  const components = (await findLayers(ids)).filter((layer) => layer.type === "COMPONENT");
  return Promise.all(
    components.map((component) =>
      exportSvg(component).then(
        (svg) => ({ path: pathOf(component), svg }),
        (thrown: unknown) => ({ problem: sentenceFor(thrown) }),
      ),
    ),
  );
}

function componentsIn(root: PageNode | SceneNode): ComponentNode[] {
  if (root.type === "COMPONENT") return [root];
  return "findAllWithCriteria" in root ? root.findAllWithCriteria({ types: ["COMPONENT"] }) : [];
}

/** A button or a badge can be as small, but has words in it. One letter or ligature in a square may be an icon. */
function isIcon(component: ComponentNode): boolean {
  if (!isIconSized(component) || !isShown(component) || PRIVATE_NAME.test(componentName(component))) return false;
  return Math.abs(component.width - component.height) < 1 || !textsIn(component).length;
}

/** A variant's properties become its folder, which tells it from its siblings. */
function pathOf(component: ComponentNode): string {
  const parts = componentName(component).split("/");
  if (component.parent?.type === "COMPONENT_SET") parts.splice(-1, 0, component.name.replace(/\//g, " "));
  return `${parts.map((part) => part.trim()).join("/")}.svg`;
}
