// Before a base or a point makes a place public, the page shows what others would see, and asks.

import { L } from "../basemap.js";
import { byId } from "../dom.js";
import { fill } from "../format.js";
import { nearView, Pin } from "./markers.js";
import { answerOf, listPoints, say } from "./notices.js";
import { store, stored } from "./storage.js";

const POINTS = ["p1", "p2", "p3"];
// As near to a founding, no doorstep is made.
const SAME_SPOT_M = 150;
const DOORSTEP_M = 300;
const SPOTS_KEPT = 20;
const CLOSE_ZOOM = 16;

/** The sentence that says when the player may found again, or null if they may now. */
export function coolDown({ found_after: after }) {
  if (!after || new Date(after) <= Date.now()) return null;
  const time = new Date(after).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  return fill(gettext("You can found a base again on %(time)s."), { time });
}

/**
 * Resolves to whether to play a move at a place. `outline` is the ground that it would show, as a list of places,
 * and `purpose` a first point for the question, {icon, title, text}.
 */
export async function confirmMove(shell, move, place, { outline, purpose } = {}) {
  const founds = move === "found";
  const wait = founds && coolDown(shell.me);
  if (wait) say(wait, { tone: "warning" });
  if (wait) return false;
  if (shell.atDesk || shell.world.match || !(founds || POINTS.includes(move))) return true;

  const key = shell.storageKey("shown");
  const spots = stored(key) ?? [];
  const agreed = (one) => spots.some((spot) => L.latLng(spot).distanceTo(one) < SAME_SPOT_M);
  if (!founds && agreed(place)) return true;
  await shell.doorsteps.load();
  const inside = Boolean(shell.doorsteps.at(place));
  if (!founds && !inside && !wouldBeDoorstep(shell, place, agreed)) return true;

  const points = [purpose, audience(shell.world, founds), founds ? baseRisk(inside) : pointRisk(inside)];
  if (!(await showAndAsk(shell, place, outline, founds, points.filter(Boolean)))) return false;
  store(key, [...spots, [place.lat, place.lng]].slice(-SPOTS_KEPT));
  return true;
}

/** The server makes a doorstep only once an outing is 200 m long, and a player may well be at their door before that. */
function wouldBeDoorstep({ walk, doorsteps }, place, agreed) {
  const start = (walk.active && walk.track.start) || L.latLng(place);
  return start.distanceTo(place) < DOORSTEP_M && !agreed(start) && !doorsteps.around(start).length;
}

function audience(world, founds) {
  return {
    icon: "eye",
    title: world.private ? gettext("Every member of this world will see it.") : gettext("Anyone will be able to see it."),
    text: founds ? gettext("The base marked on the map appears at once, with your side's name.") : gettext("The marked point becomes a corner of your land, with your side's name."),
  };
}

const baseRisk = (inside) => ({
  icon: "home",
  title: gettext("Do not found at your home."),
  text: inside
    ? gettext("This is one of your doorsteps. A base here shows the place, and the doorstep stops hiding your way in and out.")
    : gettext("No doorstep hides an outing that starts at a base. A park or a square is a good place."),
});

const pointRisk = (inside) => ({
  icon: "home",
  title: inside ? gettext("This is one of your doorsteps.") : gettext("Is this near your home?"),
  text: gettext("A doorstep cannot hide a corner. If you live or work here, set the point further away."),
});

async function showAndAsk({ map }, place, outline, founds, points) {
  const dialog = byId("consent");
  byId("consent-title").textContent = founds ? gettext("Found a base here?") : gettext("Set a point here?");
  byId("consent-yes").textContent = founds ? gettext("Found it here") : gettext("Set it here");
  listPoints(byId("consent-points"), points);
  const pin = new Pin(map, "ring").moveTo(outline ? null : place);
  const shape = L.polygon((outline ?? []).map((corner) => nearView(map, corner)), { className: "exposed", interactive: false }).addTo(map);
  const answer = answerOf(dialog);
  // Into the middle of what the question leaves in sight.
  const middle = dialog.getBoundingClientRect().top / 2 - map.getContainer().getBoundingClientRect().top;
  const zoom = Math.max(map.getZoom(), CLOSE_ZOOM);
  const centre = map.project(nearView(map, place), zoom).add([0, map.getSize().y / 2 - middle]);
  map.setView(map.unproject(centre, zoom), zoom, { animate: false });
  const yes = await answer;
  pin.moveTo(null);
  shape.remove();
  map.setView(nearView(map, place), zoom, { animate: false });
  return yes;
}
