// Whether the map is being moved, for work that must not make it stutter.

// A finger is off the glass for about this long between two swipes.
const LULL_MS = 350;

/** Returns a function that is true while the map moves, and until a lull has passed since. */
export function watchMotion(map) {
  let restsFrom = 0;
  map.on("movestart moveend", ({ type }) => (restsFrom = type === "movestart" ? Infinity : performance.now() + LULL_MS));
  return () => performance.now() < restsFrom;
}
