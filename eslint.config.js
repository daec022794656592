import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "**/node_modules/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["**/*.cjs"], languageOptions: { globals: globals.node } },
];
