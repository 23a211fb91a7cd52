import js from "@eslint/js";
import compat from "eslint-plugin-compat";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  // Holds the scripts to the browsers that package.json names. tsconfig.json's `lib` does so for built-in methods.
  {
    plugins: { compat },
    languageOptions: { ecmaVersion: 2022 },
    settings: { lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      "no-restricted-syntax": ["error", { selector: "StaticBlock, BinaryExpression > PrivateIdentifier", message: "Too new." }],
    },
  },
  {
    // These four have no types. tsconfig.json leaves them out too.
    ignores: ["host/pyramid_host/_simulator/page/{keys,main,panel,piezo}.js"],
    rules: {
      ...js.configs.recommended.rules,
      "no-undef": "off", // tsc knows the browser's names
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "A player's name must stay text." })),
      ],
    },
  },
];
