// Puts the planning page together.

import { get } from "../api.js";
import { makeMap } from "../basemap.js";
import { byId, pageData } from "../dom.js";
import { paint, touches } from "../games/hexes/paint.js";
import { Areas } from "../play/areas.js";
import { showLand } from "../play/land.js";
import { Link } from "../play/link.js";
import { Locator } from "../play/locator.js";
import { advise, showEstimates } from "./estimate.js";
import { offerIdeas } from "./ideas.js";
import { setUpShelf } from "./shelf.js";
import { Sketch } from "./sketch.js";

const ZOOM = 14;
// Enough to find the right part of town.
const ACCURACY_M = 2000;

const config = pageData("config");
const { world } = config;
const api = `/api/v1/worlds/${world.slug}`;
const me = await get(`${api}/me`).catch(() => null);
const map = makeMap("map", { doubleClickZoom: false, fadeAnimation: false }).setView(me?.position ?? me?.home ?? world.start, ZOOM);

const link = new Link(`/ws/worlds/${world.slug}`);
const areas = new Areas(link, map);
showLand({ map, areas, api }, { paint: (pen) => paint(pen, areas), touches });
link.connect();

const sketch = new Sketch(map, config.maxPoints);
const open = setUpShelf(sketch, api, config);
showEstimates(sketch, api);
offerIdeas(map, sketch, api, (points) => open({ points }));
sketch.on("change", () => {
  byId("undo").disabled = !sketch.canUndo;
  byId("clear").disabled = !sketch.corners.length;
  byId("keep").hidden = sketch.corners.length < 2;
});
byId("undo").onclick = () => sketch.undo();
byId("clear").onclick = () => open({ points: [] });

const locator = new Locator(ACCURACY_M);
byId("locate").onclick = async () => {
  const fix = await locator.current();
  if (fix) map.setView(fix, Math.max(ZOOM, map.getZoom()));
  else if (locator.problem) advise(locator.problem.text, "warning");
  locator.stop();
};
