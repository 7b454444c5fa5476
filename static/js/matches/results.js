// After a match.

import { L, makeMap } from "../basemap.js";
import { byId, pageData, setText } from "../dom.js";
import { fill } from "../format.js";
import { Link } from "../play/link.js";
import { fitField, showBases, showField, whenChanged } from "./field.js";
import { showFigures, showPodium } from "./figures.js";
import { attempt, offerDeleting, onPress } from "./forms.js";
import { Match } from "./match.js";
import { savePicture } from "./picture.js";
import { listScores } from "./scores.js";
import { Timelapse } from "./timelapse.js";

const first = pageData("config").match;
const { role, world } = first;
const match = new Match(first, { code: new URLSearchParams(location.search).get("code") });
// One finger scrolls the page, which the map nearly fills on a phone. Two still move and zoom it.
const map = makeMap("map", { zoomSnap: 0.25, dragging: !L.Browser.mobile, scrollWheelZoom: false });
fitField(map, match);
const timelapse = new Timelapse(map, match);
showField(map, match);
showBases(map, match);

async function load() {
  const [results, film] = await Promise.all([match.ask("GET", "/results"), match.ask("GET", "/timelapse")]);
  showFigures(results);
  timelapse.load(film);
  byId("picture").disabled = false;
}

function showRetention({ guests_deleted: deleted, guests_deleted_at: at }) {
  const day = new Date(at).toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
  const coming = fill(gettext("Guests, and every player's positions and figures, are deleted on %(day)s. The teams' results stay."), { day });
  setText(byId("retention"), deleted ? gettext("The guests and all positions have been deleted.") : coming);
  if (role === "organiser") byId("delete-guests").hidden = deleted;
}

/** What the map left in this browser holds positions, and is of no more use. */
function forgetPositions() {
  for (const key of Object.keys(localStorage)) if (key.startsWith(`jintori:${world}:`)) localStorage.removeItem(key);
}

whenChanged(match, (data) => [data.final, data.guests_deleted, data.teams.map((team) => team.area_m2)], ({ teams, me, final }) => {
  showPodium(teams);
  listScores(byId("scores"), teams, { own: me?.team });
  byId("provisional").hidden = final;
  if (final) forgetPositions();
  attempt(load);
});

match.on("update", () => {
  const { next } = match.data;
  if (role !== "watcher") showRetention(match.data);
  if (role === "organiser") byId("again").hidden = Boolean(next);
  if (!next) return;
  byId("next").href = `/matches/${next}${match.query}`;
  byId("next").hidden = false;
  // Whoever is here when the organiser presses Play again is taken along. Who comes later came for these results.
  if (!first.next) location.assign(byId("next").href);
});

byId("picture").onclick = () => savePicture(match.data, timelapse.film);
if (role === "organiser") {
  offerDeleting(match);
  onPress("again", async () => location.assign(`/matches/${(await match.ask("POST", "/again")).world}`));
  onPress("delete-guests", async () => {
    const question = gettext("Delete the guests, and every player's positions and figures? Download the figures first if you want them.");
    if (confirm(question)) await match.act("DELETE", "/guests");
  });
}

const link = new Link(`/ws/worlds/${world}${match.query}`);
match.follow(link);
link.connect();
