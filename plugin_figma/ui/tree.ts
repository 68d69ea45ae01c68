/**
 * Completes Figma's JSON export with what it leaves out, so that it reads like a REST file.
 * The walks are done here because the iframe, unlike the sandbox, does not hold up Figma's canvas.
 */

import { type Capture, type Exported, NAMESPACE, type StoredData } from "../sandbox/messages";

interface RestNode {
  id: string;
  children?: RestNode[];
  interactions?: ({ trigger: { type: string } | null; actions?: (RestAction | null)[] } | null)[];
  sharedPluginData?: Record<string, StoredData>;
  annotations?: { label: string }[];
}

interface RestAction {
  navigation?: string;
  destinationId?: string | null;
}

interface RestExport {
  document: RestNode;
  components?: Record<string, { key: string }>;
  componentSets?: Record<string, unknown>;
}

interface CompleteTree {
  json: string;
  /** Every layer, main component and variable whose change would change the tree. */
  sources: Set<string>;
  componentKeys: string[];
  variables: string[];
}

const HOVER_TRIGGERS = ["ON_HOVER", "MOUSE_ENTER"];

export async function completeTree(
  capture: Capture,
  exportTrees: (layers: string[]) => Promise<Exported[]>,
): Promise<CompleteTree> {
  const frame = parse(capture);
  const inside = new Set(frame.nodes.map((node) => node.id));
  const tooltips = new Set([...frame.nodes.flatMap(shownOnHover), ...capture.bubblesBeside]);
  const outside = [...tooltips].filter((id) => !inside.has(id));
  const targets = outside.length ? (await exportTrees(outside)).map(parse) : [];

  const all = [frame, ...targets];
  const components = Object.fromEntries(all.flatMap((tree) => Object.entries(tree.components ?? {})));
  const json = JSON.stringify({
    document: frame.document,
    components,
    componentSets: Object.fromEntries(all.flatMap((tree) => Object.entries(tree.componentSets ?? {}))),
    exportArea: capture.area,
    sharedPluginData: { [NAMESPACE]: capture.documentData },
    hoverTargets: targets.map((tree) => tree.document),
  });
  const variables = [...new Set(json.match(/(?<="id":")VariableID:[^"]+/g))];
  const layers = all.flatMap((tree) => tree.nodes.map((node) => node.id));
  return {
    json,
    variables,
    sources: new Set([...layers, ...Object.keys(components), ...variables]),
    componentKeys: Object.values(components).map((component) => component.key),
  };
}

function parse({ tree, extras }: Exported): RestExport & { nodes: RestNode[] } {
  const exported = JSON.parse(tree) as RestExport;
  const nodes = [exported.document];
  for (const node of nodes) {
    for (const child of node.children ?? []) nodes.push(child);
    const extra = extras[node.id];
    if (extra) node.sharedPluginData = { [NAMESPACE]: extra.data };
    if (extra?.annotation) node.annotations = [{ label: extra.annotation }];
  }
  return { ...exported, nodes };
}

function shownOnHover({ interactions = [] }: RestNode): string[] {
  return interactions
    .flatMap((interaction) =>
      HOVER_TRIGGERS.includes(interaction?.trigger?.type ?? "") ? (interaction?.actions ?? []) : [],
    )
    .flatMap((action) => (action?.navigation === "OVERLAY" && action.destinationId ? [action.destinationId] : []));
}
