/** `figma.variables` and paint styles, over the editor's records of them. */

import type { Editor } from "./editor";
import type * as Figma from "./figma-types";
import { frozen, strictly } from "./strict";

export function variablesApi(editor: Editor): object {
  const { misuses, variables } = editor;
  const variableApi = (id: string) =>
    strictly("Variable", misuses, {
      id,
      get valuesByMode() {
        return frozen(structuredClone(variables.get(id)));
      },
      setValueForMode: (mode: string, value: Figma.VariableValue) =>
        variables.set(id, { ...variables.get(id), [mode]: value }),
    });
  let collections = 0;
  return strictly("VariablesAPI", misuses, {
    getVariableByIdAsync: (id: string) => editor.later().then(() => (variables.has(id) ? variableApi(id) : null)),
    createVariableCollection() {
      const id = `new${++collections}`;
      const remove = () => {
        for (const key of variables.keys()) if (key.startsWith(`VariableID:${id}:`)) variables.delete(key);
      };
      return strictly("VariableCollection", misuses, { id, defaultModeId: "mode", remove });
    },
    createVariable(name: string, collection: Figma.VariableCollection) {
      const id = `VariableID:${collection.id}:${name}`;
      variables.set(id, { mode: { r: 1, g: 1, b: 1 } });
      return variableApi(id);
    },
    setBoundVariableForPaint: (paint: Figma.SolidPaint, field: "color", { id }: Figma.Variable) => ({
      ...paint,
      boundVariables: { [field]: { type: "VARIABLE_ALIAS", id } },
    }),
  });
}

export function createPaintStyle(editor: Editor): object {
  const style = {
    set paints(_: Figma.Paint[]) {
      editor.editStyle();
    },
    remove: (): boolean => editor.styles.delete(style),
  };
  editor.styles.add(style);
  return strictly("PaintStyle", editor.misuses, style);
}
