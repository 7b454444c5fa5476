// The live map of those who do not play: the organiser and the watchers.

import { L, makeMap } from "../basemap.js";
import { byId, setText } from "../dom.js";
import { Areas } from "../play/areas.js";
import { showLand } from "../play/land.js";
import { Link } from "../play/link.js";
import { showFlashes } from "../play/markers.js";
import { fitField, showField } from "./field.js";

/** Resolves to {map, link}. The caller connects the link. */
export async function liveMap(match, options = {}) {
  const { world, game } = match.data;
  const { paint, touches } = await import(`../games/${game}/paint.js`);
  const map = makeMap("map", { zoomSnap: 0.25, fadeAnimation: false, ...options });
  fitField(map, match);
  const link = new Link(`/ws/worlds/${world}${match.query}`);
  // A wide screen's view of a large field would be too much to be kept live.
  const areas = new Areas(link, map, L.latLngBounds(match.data.field));
  showLand({ map, areas, api: `/api/v1/worlds/${world}` }, { paint: (pen) => paint(pen, areas), touches });
  showFlashes({ map, areas });
  showField(map, match);

  function showConnection() {
    const lost = ["down", "refused"].includes(link.state) && gettext("No connection. The clock runs on, and this page will catch up by itself.");
    const text = match.gone ? gettext("This link no longer opens the match.") : lost;
    byId("connection").hidden = !text;
    setText(byId("connection"), text || "");
  }
  link.on("update", showConnection);
  match.on("update", showConnection);
  return { map, link };
}
