// The map of a player in a match: the game's own map, with a clock and a score, and none of the site round it.

import { byId, pageData, setText } from "../dom.js";
import { fill } from "../format.js";
import { install } from "../install.js";
import { Dock } from "../play/dock.js";
import { showLand } from "../play/land.js";
import { showFlashes, showMates, showSelf } from "../play/markers.js";
import { showNews } from "../play/news.js";
import { explain } from "../play/notices.js";
import { Shell } from "../play/shell.js";
import { store, stored } from "../play/storage.js";
import { setUpTouch } from "../play/touch.js";
import { clearPaddings } from "../play/view.js";
import { announce } from "./announcements.js";
import { showClock } from "./clock.js";
import { fitField, showBases, showField } from "./field.js";
import { Match } from "./match.js";
import { Reporting } from "./reporting.js";
import { rulesOf } from "./rules.js";
import { listScores } from "./scores.js";
import { matchDock } from "./turns.js";

const LEADERS = 3;

const config = pageData("config");
const { createGame } = await import(`../games/${config.world.game}/index.js`);
// The browser's storage is named after the place, which outlasts a change of nickname.
const shell = new Shell({ ...config, username: `place-${config.match.me.id}` });
const game = createGame(shell);

// Out of reach this page comes from the service worker, and its match is older than the one last heard of.
const key = shell.storageKey("match");
const known = stored(key);
const stale = known && Date.parse(known.data.now) >= Date.parse(config.match.now);
const match = stale ? new Match(known.data, { offset: known.offset }) : new Match(config.match);

// The whole field if its cells can then be made out, and else the team's base.
shell.map.options.zoomSnap = 0.5;
shell.map.setView(config.world.start, game.zoom);
const [paddingTopLeft, paddingBottomRight] = clearPaddings(shell.map, 0);
fitField(shell.map, match, { paddingTopLeft, paddingBottomRight });
if (shell.map.getZoom() < game.zoom - 1) shell.map.setView(match.team(config.match.me.team).base, game.zoom, { animate: false });

showLand(shell, game);
showField(shell.map, match);
showBases(shell.map, match);
showSelf(shell, game);
showMates(shell);
showFlashes(shell);
showNews(shell);
setUpTouch(shell, game);
showClock(match);
announce(shell, match);
new Dock(shell, { dock: matchDock(shell, game, match, new Reporting(shell, match)) });

match.on("update", () => {
  const { me, teams, world, final, next } = match.data;
  if (next && shell.walk.outbox.empty) return location.replace(`/matches/${next}`);
  // An organiser who took themselves out of their team still has the match.
  if (!me || final) return location.replace(`/matches/${world}`);
  store(key, { data: match.data, offset: match.offset });
  listScores(byId("leaders"), teams, { own: me.team, most: LEADERS });
  listScores(byId("scores"), teams, { own: me.team });
  setText(byId("nickname"), fill(gettext("You play as %(nickname)s."), me));
  shell.update();
});
match.on("phase", () => shell.update());
shell.link.on("seat", () => shell.loadMe());

byId("open-menu").onclick = () => byId("menu").showModal();
byId("menu").onclick = ({ target }) => target === byId("menu") && target.close();
byId("help").onclick = () => {
  byId("menu").close();
  explain(rulesOf(config.world.game));
};

match.follow(shell.link);
shell.link.connect();
shell.loadMe();
install();
