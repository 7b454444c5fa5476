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
    ownerAt: (place) => lookAt(shell, place)?.owner,
    rules,
    dock: () => controls.dock(),
    menu: () => controls.menu(),
    tap: (place) => controls.tap(place),
    arrow: (east, north) => controls.arrow(east, north),
  };
}

const rules = () => [
  { icon: "flag", title: gettext("Found a base"), text: gettext("The ground round you is your first land.") },
  { icon: "hexes", title: gettext("Walk a loop"), text: gettext("Outside your land you leave a trail. Come back, and you take all that it encloses, rivals' land too.") },
  { icon: "cut", title: gettext("Cut, or be cut"), text: gettext("A rival who steps on your trail destroys it, and you can do the same to theirs.") },
  { icon: "people", title: gettext("Join a clan"), text: gettext("Clanmates share their land, and can finish each other's loops.") },
];

function describe(cell) {
  if (!cell) return [];
  return [
    cell.owner && { side: cell.owner, label: cell.shielded ? gettext("Land, under a newcomer's shield") : gettext("Land") },
    ...cell.trails.map((side) => ({ side, label: gettext("Trail") })),
    cell.zoned && { label: gettext("A protected zone: nobody can take it") },
  ].filter(Boolean);
}
