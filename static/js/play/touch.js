// Taps and keys on the map. The game has the first say; otherwise a tap inspects and an arrow pans.

import { byId } from "../dom.js";
import { inspect } from "./inspect.js";

const ARROWS = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

export function setUpTouch(shell, game) {
  const { map } = shell;
  const tap = (place) => (shell.me && game.tap?.(place)) || inspect(shell, game, place);
  map.on("click", ({ latlng }) => tap(latlng));
  map.on("contextmenu", ({ latlng }) => inspect(shell, game, latlng, { evenIfEmpty: true }));
  if (shell.world.practice && shell.username) map.doubleClickZoom.disable();
  byId("zoom-in").onclick = () => map.zoomIn();
  byId("zoom-out").onclick = () => map.zoomOut();
  map.getContainer().addEventListener("keydown", ({ key, target, currentTarget }) => {
    if (target !== currentTarget) return;
    if (key === "Enter") tap(map.getCenter());
    if (key === " ") inspect(shell, game, map.getCenter(), { evenIfEmpty: true });
  });

  // In the capturing phase, to come before Leaflet's own panning, which Shift leaves to it.
  addEventListener("keydown", (event) => {
    const modified = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey;
    if (!ARROWS[event.key] || modified || !shell.me || document.querySelector("dialog[open]")) return;
    if (!game.arrow?.(...ARROWS[event.key])) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}
