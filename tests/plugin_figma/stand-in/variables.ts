/** `figma.variables`, over the editor's values. */

import type { Editor } from "./editor";
import { frozen, strictly } from "./strict";

export function variablesApi(editor: Editor): object {
  const { misuses, variables } = editor;
  const variableApi = (id: string) =>
    strictly("Variable", misuses, {
      id,
      get valuesByMode() {
        return frozen(structuredClone(variables.get(id)));
      },
    });
  return strictly("VariablesAPI", misuses, {
    getVariableByIdAsync: (id: string) => editor.later().then(() => (variables.has(id) ? variableApi(id) : null)),
  });
}
