// As little of an English page as lets the scripts and Leaflet load in Node. What draws is tested in tests/e2e.

Object.assign(globalThis, {
  window: globalThis,
  document: { documentElement: { lang: "en", style: {}, dataset: {} }, createElement: () => ({ style: {} }) },
  screen: {},
  addEventListener() {},
  matchMedia: () => ({ matches: false }),
  gettext: (sentence) => sentence,
  interpolate: (sentence, values) => sentence.replace(/%\((\w+)\)s/g, (_, name) => values[name]),
});
