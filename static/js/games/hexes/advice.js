// What the dock tells a player of the hex game.

import { area, fill } from "../../format.js";
import { coolDown } from "../../play/consent.js";

/** `footing` is a Footing. */
export function statusOf(shell, footing) {
  const { atDesk, locator, walk } = shell;
  if (atDesk) return atTheDesk(shell, footing);
  return locator.problem ?? walk.problem ?? (walk.active ? underWay(shell, footing) : beforeStart(shell));
}

/** What is to be gained. `outlook` is the server's word on heading home. */
export function hintOf({ walk, outing, world }, footing, outlook) {
  const home = footing.on === "trail" && outlook?.gain_m2;
  const finish = walk.active && world.rules.stake !== "off" && outing.latest?.gain_m2;
  return [
    home && fill(gettext("Head home now to gain about %(area)s."), { area: area(home) }),
    finish && fill(gettext("Finish now, and this outing gains about %(area)s."), { area: area(finish) }),
  ].filter(Boolean).join("\n");
}

/** Whether the player can do nothing where they are without a base. */
export function needsBase({ me, atDesk, world }) {
  return me?.cells === 0 && (atDesk || world.rules.stake === "off");
}

/** Whether the player is on a rival's ground that this outing will not take. */
export const isShutOut = ({ walk, world }, footing) => walk.active && footing.on === "off" && footing.rival && world.rules.stake === "neutral";

function atTheDesk({ me }, { on }) {
  if (me?.cells === 0) return { text: coolDown(me) ?? gettext("Your base will be at the cross.") };
  if (on === "land") return { text: gettext("On your land. Tap the map or use the arrow keys to walk.") };
  return on ? ofTrail(me, on) : { text: gettext("Tap the map or use the arrow keys to walk.") };
}

function beforeStart({ me, world, walk }) {
  if (walk.outbox.ending) return { text: gettext("Saving your outing…") };
  if (world.rules.stake === "off") {
    if (me?.cells !== 0) return { text: gettext("Stopped: no trail is being laid. Press Start on your land or trail.") };
    return { text: `${gettext("In this world only a trail takes land, and it starts from a base.")} ${coolDown(me) ?? gettext("Found yours somewhere public.")}` };
  }
  if (me?.trail_end) return { text: gettext("Your trail is still open. Press Start at its end to go on with it, or anywhere for a new outing.") };
  if (me?.cells) return { text: gettext("Press Start and go round some new ground.") };
  return { text: gettext("Press Start, then run or walk a loop: the free ground inside is yours. Mind the traffic.") };
}

function underWay(shell, footing) {
  const { me, world, doorsteps, position } = shell;
  const { on } = footing;
  if (position && doorsteps.at(position)) {
    return { text: gettext("In your doorstep: nobody sees your way here. Land is won outside the dashed circle.") };
  }
  if (on === "land") return { text: gettext("On your land. Walk out of it to start a trail.") };
  if (on === "trail" || (on && world.rules.stake === "off")) return ofTrail(me, on);
  if (isShutOut(shell, footing)) {
    const base = coolDown(me) ?? gettext("A base gives you land to leave from.");
    return { text: `${gettext("This ground is a rival's. Only a loop from your own land takes it.")} ${base}` };
  }
  if (on && me.trail_end) return { text: gettext("Recording, but you are off your trail. To go on with it, follow the arrow to its end.") };
  return { tone: "success", text: gettext("Recording. Come back round to your start, then press Finish.") };
}

function ofTrail(me, on) {
  if (on === "trail") return { tone: "success", text: gettext("Laying a trail. Return to your land to capture.") };
  return {
    tone: "warning",
    text: me.trail_end
      ? gettext("No trail is being laid: you are off your trail. Follow the arrow back to its end.")
      : gettext("No trail is being laid: a trail starts on your own land. Follow the arrow there."),
  };
}
