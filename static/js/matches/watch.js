// The page for a projector.

import { byId, pageData, setText } from "../dom.js";
import { keepAwake } from "../play/screen.js";
import { showClock } from "./clock.js";
import { fitField, showBases } from "./field.js";
import { liveMap } from "./live_map.js";
import { Match } from "./match.js";
import { listScores } from "./scores.js";

const match = new Match(pageData("config").match, { code: new URLSearchParams(location.search).get("code") });
const { map, link } = await liveMap(match, { zoomControl: false });
map.on("resize", () => fitField(map, match));
showBases(map, match);
showClock(match);

match.on("update", () => {
  const { name, teams, state } = match.data;
  // The same address now shows the results.
  if (state === "finished") return location.reload();
  setText(byId("name"), name);
  listScores(byId("scores"), teams);
  byId("scores").style.setProperty("--teams", teams.length);
});

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").onclick = () => document.documentElement.requestFullscreen();
keepAwake(true);
match.follow(link);
link.connect();
