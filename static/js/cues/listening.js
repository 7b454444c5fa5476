// Watches a walk on the map page, and sounds its cues.

import { unitMetres } from "../format.js";
import { menuEntries } from "../play/menu.js";
import { Cues, cueFor } from "./cues.js";
import { sound, wake } from "./speaker.js";
import { spokenDistance, WORDS } from "./words.js";

const EVERY_MS = 2000;

export function soundCues(shell, game) {
  const { walk, locator } = shell;
  let cues = null;
  let fixAt = 0;

  function look() {
    if (!walk.active) {
      cues = null;
      return;
    }
    const now = Date.now();
    if (!cues) [cues, fixAt] = [new Cues(), now];
    const place = locator.problem ? null : locator.fix;
    const side = shell.me?.side;
    const inView = Boolean(place && side) && shell.areas.live && shell.map.getBounds().contains(place);
    const units = Math.floor(walk.track.metres / unitMetres());
    const state = {
      now,
      fixAt,
      // A hidden page is given no positions.
      blocked: document.hidden || !locator.running || walk.problem?.tone === "error",
      units,
      onLand: inView && game.ownerAt ? game.ownerAt(place) === side : null,
      rivalNear: inView && game.rivalNear?.(place),
      fromStartM: place && shell.world.game === "hexes" && shell.world.rules.stake !== "off" ? (walk.track.start?.distanceTo(place) ?? null) : null,
    };
    for (const cue of cues.due(state)) sound(cue, cue === "distance" ? spokenDistance(units) : WORDS[cue]);
  }

  locator.on("fix", () => {
    if (!locator.problem) fixAt = Date.now();
  });
  shell.on("event", (event) => {
    const cue = walk.active && cueFor(event, Date.now());
    if (cue) sound(cue, WORDS[cue]);
  });
  setInterval(look, EVERY_MS);
  document.addEventListener("visibilitychange", look);
  // After the button's own handler, so that the tap on Start counts.
  addEventListener("click", () => walk.active && wake());
  menuEntries.push(() => ({ label: gettext("Sounds"), icon: "bell", run: async () => (await import("./choosing.js")).chooseSounds() }));
}
