// Holds the stylesheets to the browsers that package.json names.

// A browser that lacks one of these shows the page well enough without it.
const HARMLESS = [
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.accent-color",
  "properties.color-scheme",
  "properties.overscroll-behavior",
  "properties.text-size-adjust",
  "selectors.backdrop",
  "selectors.backdrop.dialog",
  "selectors.focus-visible",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: HARMLESS, partialImplementation: true } }],
    // What the plugin does not see.
    "declaration-property-value-disallowed-list": {
      "/^overflow/": ["clip"],
      "/^grid/": ["/subgrid/"],
    },
    "max-nesting-depth": 0,
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
  },
};
