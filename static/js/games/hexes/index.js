// The hex game on the map page.

import { Controls } from "./controls.js";
import { paint, touches } from "./paint.js";
import { lookAt, rivalTrailNear, trailLabel } from "./plots.js";

const ZOOMS_A_RESOLUTION = Math.log2(Math.sqrt(7));

export function createGame(shell) {
  const controls = new Controls(shell);
  return {
    zoom: Math.min(20, Math.round(16 + (shell.world.rules.resolution - 11) * ZOOMS_A_RESOLUTION)),
    paint: (pen) => paint(pen, shell.areas),
    touches,
    describe: (place) => describe(lookAt(shell, place)),
    ownerAt: (place) => lookAt(shell, place)?.owner,
    rivalNear: (place) => rivalTrailNear(shell, place),
    rules: () => rules(shell.world.rules.stake),
    dock: () => controls.dock(),
    menu: () => controls.menu(),
    start: () => controls.startUnlessOut(),
    tap: (place) => controls.tap(place),
    arrow: (east, north) => controls.arrow(east, north),
  };
}

function rules(stake) {
  const loop = {
    neutral: gettext("Press Start, go round, and press Finish near where you began. The free ground inside is yours."),
    any: gettext("Press Start, go round, and press Finish near where you began. The ground inside is yours, rivals' too."),
  }[stake];
  return [
    loop && { icon: "play", title: gettext("Run or walk a loop"), text: loop },
    { icon: "hexes", title: gettext("Take a rival's land"), text: gettext("Outside your land you leave a trail. Come back, and you take all that it encloses, rivals' land too.") },
    { icon: "flag", title: gettext("Found a base"), text: gettext("No land to leave from? A base takes the ground round you, even inside a rival's.") },
    { icon: "cut", title: gettext("Cut, or be cut"), text: gettext("A rival who steps on your trail destroys it, and you can do the same to theirs.") },
    { icon: "home", title: gettext("Your door stays hidden"), text: gettext("A private circle, a doorstep, is put round where you start and finish. Nobody sees your way in it.") },
    { icon: "people", title: gettext("Join a clan"), text: gettext("Clanmates share their land, and can finish each other's loops.") },
  ].filter(Boolean);
}

function describe(cell) {
  if (!cell) return [];
  return [
    cell.owner && { side: cell.owner, label: cell.shielded ? gettext("Land, under a newcomer's shield") : gettext("Land") },
    ...cell.trails.map((side) => ({ side, label: trailLabel(cell.delays.get(side)) })),
    cell.zoned && { label: gettext("A protected zone: nobody can take it") },
  ].filter(Boolean);
}
