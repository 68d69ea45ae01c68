/** Creates tooltips for controls that have none. */

import type { AddBubble } from "../../panel/src/protocol";
import { boundsOf, centredOn, centreOf, slidInto, standAt } from "./geometry";
import { componentName, componentOf, findLayers, isShown, parentOf, screenOf, searchQuickly, textsIn } from "./layers";
import type { Area } from "./messages";
import { addFloating } from "./placing";
import type { Projection } from "./projection";
import { Refusal } from "./refusal";
import { createShape, loadShapeFonts } from "./shapes";
import { findWith, read, write } from "./storage";
import { hide, loadFontsIn, setText } from "./text";

const TOOLTIP_NAME = /tool[ _-]?tip/i;
const LIBRARY_PAGE_NAME = /tool[ _-]?tip|component|design system|ui kit/i;

/** The file's own tooltip: one in use on this page, else one defined here or on a page that is named for components. */
export async function findTooltipComponent(): Promise<ComponentNode | null> {
  const libraries = figma.root.children.filter((page) => LIBRARY_PAGE_NAME.test(page.name));
  for (const page of new Set([figma.currentPage, ...libraries])) {
    await page.loadAsync();
    const component = await tooltipComponentOn(page);
    if (component) return component;
  }
  return null;
}

export async function addBubble(
  control: SceneNode,
  edit: AddBubble,
  projection: Projection,
  component: ComponentNode | null,
): Promise<void> {
  const screen = screenOf(control);
  const holder = holderFor(screen);
  if ((await tooltipsIn(holder)).some((tooltip) => tooltip.control.id === control.id)) {
    throw new Refusal(`“${control.name}” has a tooltip already.`);
  }
  const instance = component && (await createInstance(component, edit.text));
  const bubble = instance ?? (await createPlainBubble(edit, projection));
  const planned = instance ? facing(boundsOf(control), projection.area(edit.box), instance) : boundsOf(bubble);
  addFloating(holder, bubble);
  standAt(bubble, slidInto(boundsOf(screen), planned));
  write(bubble, "tooltipFor", control.id);
  write(control, "tooltipAnchor", control.id);
}

/** The ids of this screen's tooltips that lie outside it. */
export async function bubblesBeside(screen: SceneNode): Promise<string[]> {
  const holder = holderFor(screen);
  const tooltips = holder === screen ? [] : await tooltipsIn(holder);
  return tooltips.filter(({ control }) => screenOf(control).id === screen.id).map(({ bubble }) => bubble.id);
}

/**
 * The tooltips that we created there, each with its control.
 * A duplicate has new ids but the same plugin data, so a bubble belongs to the nearest layer that answers to its id.
 */
export async function tooltipsIn(holder: BaseNode): Promise<{ bubble: SceneNode; control: SceneNode }[]> {
  const bubbles = findWith(holder, ["tooltipFor"]).map((bubble) => ({ bubble, id: read(bubble, "tooltipFor") }));
  if (!bubbles.length) return [];
  const controls = [
    ...findWith(holder, ["tooltipAnchor"]).map((control) => ({ control, id: read(control, "tooltipAnchor") })),
    ...(await findLayers(bubbles.map(({ id }) => id))).map((control) => ({ control, id: control.id })),
  ];
  return bubbles.flatMap(({ bubble, id }) => {
    const { x, y } = centreOf(boundsOf(bubble));
    const distanceTo = (control: SceneNode) => {
      const centre = centreOf(boundsOf(control));
      return Math.hypot(centre.x - x, centre.y - y);
    };
    const candidates = controls.filter((each) => each.id === id).map(({ control }) => control);
    const [control] = candidates.sort((one, other) => distanceTo(one) - distanceTo(other));
    return control ? [{ bubble, control }] : [];
  });
}

/** An instance takes no children, a component would pass them to all its instances, and a group would grow. */
function holderFor(screen: SceneNode): BaseNode & ChildrenMixin {
  return screen.type === "FRAME" ? screen : parentOf(screen);
}

async function tooltipComponentOn(page: PageNode): Promise<ComponentNode | null> {
  const found = searchQuickly(() => page.findAllWithCriteria({ types: ["INSTANCE", "COMPONENT"] }));
  const named = found.filter((layer) =>
    TOOLTIP_NAME.test(layer.type === "COMPONENT" ? componentName(layer) : layer.name),
  );
  const components = new Set<ComponentNode>();
  for (const layer of named) {
    const component = await componentOf(layer);
    if (component && TOOLTIP_NAME.test(componentName(component)) && shownTextsIn(component).length) {
      components.add(component);
    }
  }
  // The plainest: rich tooltips have buttons, and some kits wrap the bubble in a component with its trigger.
  const plainest = [...components].sort((one, other) => one.findAll().length - other.findAll().length);
  return plainest[0] ?? null;
}

/** Null when its text cannot be set, as when its font is missing. */
async function createInstance(component: ComponentNode, characters: string): Promise<InstanceNode | null> {
  const instance = component.createInstance();
  try {
    await loadFontsIn(instance);
    const [first, ...others] = shownTextsIn(instance);
    if (first) await setText(first, characters);
    others.forEach(hide);
    return instance;
  } catch {
    instance.remove();
    return null;
  }
}

async function createPlainBubble(edit: AddBubble, projection: Projection): Promise<GroupNode> {
  await loadShapeFonts();
  const layers = edit.shapes.map((shape) => createShape(shape, projection));
  const bubble = figma.group(layers, figma.currentPage);
  bubble.name = "Tooltip";
  bubble.expanded = false;
  return bubble;
}

function shownTextsIn(layer: SceneNode): TextNode[] {
  return textsIn(layer).filter(isShown);
}

/** Where a bubble of another size than planned goes: the edge that faces the control stays where it was planned. */
function facing(control: Area, planned: Area, { width, height }: InstanceNode): Area {
  const centred = centredOn(centreOf(planned), { width, height });
  if (planned.y >= control.y + control.height) return { ...centred, y: planned.y };
  if (planned.y + planned.height <= control.y) return { ...centred, y: planned.y + planned.height - height };
  return { ...centred, x: planned.x >= control.x ? planned.x : planned.x + planned.width - width };
}
