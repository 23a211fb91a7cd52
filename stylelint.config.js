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
    "at-rule-allowed-list": ["keyframes", "media", "supports"],
    "declaration-property-value-disallowed-list": {
      "/^(align|justify|place)-(content|items|self)$/": ["start", "end"], // a flexbox needs flex-start and flex-end
      "/^overflow/": ["clip"],
      "/^grid/": ["/subgrid/"],
    },
    "function-disallowed-list": ["color-mix", "light-dark", "/^(ok)?l(ab|ch)$/"],
    "max-nesting-depth": 0,
    "media-feature-range-notation": "prefix",
    "property-disallowed-list": ["aspect-ratio", "/^container/", "rotate", "scale", "translate"],
    "selector-pseudo-class-disallowed-list": ["has", "is", "where"],
    "unit-allowed-list": ["%", "ch", "deg", "em", "fr", "mm", "ms", "px", "rem", "s", "vh", "vmax", "vmin", "vw"],
  },
};
