// A player's own doorsteps, as their pages draw and change them.

import { call } from "../api.js";
import { L } from "../basemap.js";
import { byId } from "../dom.js";

export function doorstepCircle(doorstep, number) {
  const className = doorstep.private ? "doorstep" : "doorstep public";
  const circle = L.circle(doorstep, { radius: doorstep.radius_m, className, interactive: false });
  return circle.bindTooltip(String(number), { permanent: true, direction: "center", className: "doorstep-number", opacity: 1 });
}

/** Changes the doorstep that a control names in `data-doorstep`. Resolves to whether it did; a refusal is shown. */
export async function setPrivate(control, isPrivate) {
  const failure = byId("doorstep-failed");
  failure.hidden = control.disabled = true;
  try {
    await call("PATCH", `/api/v1/me/doorsteps/${control.dataset.doorstep}`, { private: isPrivate });
    return true;
  } catch (refusal) {
    Object.assign(failure, { textContent: refusal.message, hidden: false }).scrollIntoView({ block: "nearest" });
    return false;
  } finally {
    control.disabled = false;
  }
}
