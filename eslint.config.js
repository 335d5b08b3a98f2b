import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const older = readFileSync("tests/console/older_scripts.txt", "utf8").trim().split("\n");

export default [
  { ignores: [".venv", "build", ...older] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: ["error", "smart"], "prefer-const": "error" } },
];
