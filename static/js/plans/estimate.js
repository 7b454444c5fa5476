// The figures under the map, which follow the loop as it is drawn.

import { post } from "../api.js";
import { byId, setText } from "../dom.js";
import { area, distance, fill } from "../format.js";

const PAUSE_MS = 350;
const PATIENCE_MS = 20_000;
const AREAS = ["gain_m2", "taken_m2", "renewed_m2"];

export function advise(text, tone = "") {
  setText(byId("advice"), text);
  byId("advice").className = `note ${tone}`;
}

/** For a call that failed. The advice may have been scrolled out of sight. */
export function complain(refusal) {
  advise(refusal.message, "warning");
  byId("advice").scrollIntoView({ block: "nearest" });
}

function write(estimate) {
  setText(byId("metres"), estimate ? distance(estimate.metres) : "–");
  for (const name of AREAS) setText(byId(name), estimate ? area(estimate[name]) : "–");
}

function adviceOn({ note, fading_m2: fading }) {
  if (fading) return fill(gettext("This keeps %(area)s of your land from fading."), { area: area(fading) });
  // The other notes speak of an outing that has been run.
  if (note?.reason === "too_short") return gettext("Too little of this loop counts yet. Make it longer.");
  if (note?.reason === "doorstep") return gettext("This loop stays in the private circle round your start. Go further out.");
  if (note?.reason === "already_yours") return gettext("All of this is yours already. Try another direction.");
  return note?.message ?? gettext("Drag a point to move it, or tap it to remove it. Tap the line to bend it.");
}

export function showEstimates(sketch, api) {
  let timer;

  async function ask(corners) {
    const answer = await post(`${api}/plans/estimate`, { points: sketch.points }, { patience: PATIENCE_MS }).catch((refusal) => refusal);
    if (corners !== sketch.corners) return;
    const failed = answer instanceof Error;
    write(failed ? null : answer);
    advise(failed ? answer.message : adviceOn(answer), failed ? "warning" : "");
  }

  function update() {
    clearTimeout(timer);
    const { corners } = sketch;
    if (corners.length >= 2) {
      timer = setTimeout(() => ask(corners), PAUSE_MS);
      return;
    }
    write(null);
    advise(corners.length ? gettext("Now tap each turn. The loop closes by itself.") : gettext("Tap the map where you will start."));
  }

  sketch.on("change", update);
  sketch.on("full", () => advise(gettext("This plan has as many points as it can hold. Remove one first."), "warning"));
  update();
}
