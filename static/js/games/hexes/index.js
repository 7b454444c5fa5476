// The hex game on the map page.

import { Controls } from "./controls.js";
import { paint, touches } from "./paint.js";
import { lookAt } from "./plots.js";

const ZOOMS_A_RESOLUTION = Math.log2(Math.sqrt(7));

export function createGame(shell) {
  const controls = new Controls(shell);
  return {
    zoom: Math.min(20, Math.round(16 + (shell.world.rules.resolution - 11) * ZOOMS_A_RESOLUTION)),
    paint: (pen) => paint(pen, shell.areas),
    touches,
    describe: (place) => describe(lookAt(shell, place)),
    dock: () => controls.dock(),
    menu: () => controls.menu(),
    tap: (place) => controls.tap(place),
    arrow: (east, north) => controls.arrow(east, north),
  };
}

function describe(cell) {
  if (!cell) return [];
  return [
    cell.owner && { side: cell.owner, label: cell.shielded ? gettext("Land, under a newcomer's shield") : gettext("Land") },
    ...cell.trails.map((side) => ({ side, label: gettext("Trail") })),
    cell.zoned && { label: gettext("A protected zone: nobody can take it") },
  ].filter(Boolean);
}
