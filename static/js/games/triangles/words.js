// What the dock says about each move.

import { L } from "../../basemap.js";
import { area, distance, fill } from "../../format.js";

// Nearer than this to their last point, a player has not set off yet, and a refusal would only nag.
const SET_OFF_M = 12;

export const buttonFor = (move) =>
  ({
    found: { label: gettext("Found a base"), icon: "flag" },
    p1: { label: gettext("Set P1"), icon: "aim" },
    p2: { label: gettext("Set P2"), icon: "aim" },
    p3: { label: gettext("Set P3"), icon: "aim" },
    close: { label: gettext("Close the triangle"), icon: "triangles" },
  })[move];

const atDeskText = (move) =>
  ({
    found: gettext("Tap where your base should be."),
    p1: gettext("Tap your own land and set P1 there."),
    p2: gettext("Tap where the second corner should be."),
    p3: gettext("Tap where the third corner should be."),
    close: gettext("All three points are set."),
  })[move];

const outdoorText = (move) =>
  ({
    found: gettext("You have no land yet. Go somewhere public and found a base."),
    p1: gettext("A triangle starts on your own land. Go there and set P1."),
    p2: gettext("Walk to where the second corner should be."),
    p3: gettext("Walk to where the third corner should be."),
    close: gettext("Walk back to P1 to close the triangle."),
  })[move];

/** The dock's {status, hint}, and whether the move is `blocked`. */
export function advice({ move, place, verdict, draft, atDesk }) {
  const status = { text: (atDesk ? atDeskText : outdoorText)(move) };
  const away = (point) => L.latLng(place).distanceTo(point);
  if (!verdict || (["p2", "p3"].includes(move) && away(draft.at(-1)) < SET_OFF_M)) return { status };
  const { refusal, cuts, blockers } = verdict.next;
  const gain = verdict.gain_m2 ? fill(gettext("The triangle would gain %(area)s."), { area: area(verdict.gain_m2) }) : "";
  if (refusal?.reason === "not_own_land") return { status };
  if (refusal?.reason === "too_far") {
    if (!blockers.length) return { status, hint: gain };
    return { status: { tone: "warning", text: gettext("A rival has founded in your triangle. Cancel P3 and go round them.") }, blocked: true };
  }
  if (refusal) return { status: { tone: "warning", text: refusal.message }, blocked: true };

  const text = {
    found: () => (atDesk ? gettext("This ground is free.") : status.text),
    p1: () => gettext("You are on your own land: a triangle can start here."),
    p2: () => fill(gettext("The way is clear: an edge of %(length)s."), { length: distance(away(draft[0])) }),
    p3: () => gain || gettext("The way is clear, but all of this is yours already."),
    close: () => gain || status.text,
  }[move]();
  const hint = ngettext("It would cut %(count)s rival draft.", "It would cut %(count)s rival drafts.", cuts.length);
  return { status: { tone: move === "found" ? "" : "success", text }, hint: cuts.length ? fill(hint, { count: cuts.length }) : "" };
}
