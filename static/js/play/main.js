// Puts the map page together and hands it to the world's game. ../games/README.md describes what a game provides.

import { pageData } from "../dom.js";
import { install } from "../install.js";
import { reportButton } from "../moderation/report.js";
import { followed } from "../plans/followed.js";
import { showFences } from "../privacy/fences.js";
import { followAddress } from "./address.js";
import { Dock } from "./dock.js";
import { showDoorsteps } from "./doorsteps.js";
import { showOuting } from "./figures.js";
import { popupActions } from "./inspect.js";
import { showLand } from "./land.js";
import { showFlashes, showMates, showSelf } from "./markers.js";
import { recall, remember } from "./memory.js";
import { setUpMenu } from "./menu.js";
import { showNames } from "./names.js";
import { showNews } from "./news.js";
import { say } from "./notices.js";
import { Shell } from "./shell.js";
import { setUpTouch } from "./touch.js";

const WAIT_FOR_SERVER_MS = 2000;

const config = pageData("config");
const { createGame } = await import(`../games/${config.world.game}/index.js`);
const shell = new Shell(config);
const game = createGame(shell);

const loading = shell.loadMe();
const known = shell.username && (await recall(shell));
// A walk records nothing until the page is up, and it needs no word from the server to go on.
const hurried = known || shell.walk.interrupted;
await (hurried ? Promise.race([loading, new Promise((resolve) => setTimeout(resolve, WAIT_FOR_SERVER_MS))]) : loading);
shell.me ??= known?.me ?? null;
followAddress(shell, game);
showLand(shell, game);
showFences(shell);
showNames(shell, game);
showSelf(shell, game);
showMates(shell);
showFlashes(shell);
setUpTouch(shell, game);
popupActions.push(reportButton);
setUpMenu(shell, game);
new Dock(shell, game);
if (shell.username) {
  showNews(shell);
  showDoorsteps(shell);
  showOuting(shell);
  remember(shell, known);
}
for (const message of document.querySelectorAll(".server-message")) say(message.textContent, { symbol: "bell" });
shell.connect();
// Start was pressed on Home.
if (sessionStorage.getItem("jintori:start") === location.pathname) game.start?.();
sessionStorage.removeItem("jintori:start");
install();
if (shell.username) {
  // The map does not wait for these.
  import("../cues/listening.js").then(({ soundCues }) => soundCues(shell, game));
  if (followed(shell)) import("../plans/following.js").then(({ showPlan }) => showPlan(shell));
}
