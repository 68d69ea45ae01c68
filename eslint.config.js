import js from "@eslint/js";
import * as figma from "@figma/eslint-plugin-figma-plugins";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["companion_server/", "panel/src/protocol.ts", "**/.*/", "**/*.js"] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-floating-promises": [
        "error",
        { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: ["describe", "it", "test"] }] },
      ],
      // Layer names and labels are other people's text.
      "no-restricted-syntax": [
        "error",
        {
          selector: ":matches(Identifier, JSXIdentifier)[name=/^(innerHTML|outerHTML|dangerouslySetInnerHTML)$/]",
          message: "Text from a design must stay text.",
        },
      ],
    },
  },
  {
    files: ["plugin_figma/**/*.ts"],
    plugins: { "@figma/figma-plugins": figma },
    rules: figma.flatConfigs.recommended.rules,
  },
);
