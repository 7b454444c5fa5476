// The finish screen: it waits for the land to be counted, draws the outing, and lets a doorstep be given up.

import { get } from "../api.js";
import { byId, pageData } from "../dom.js";
import { setPrivate } from "../privacy/doorsteps.js";
import { makePicture } from "./picture.js";

const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 5000;

// Unlike a reload, this opens the page at its top, where the new figures are.
const showAfresh = () => location.replace(location.pathname);

async function awaitCount(pause) {
  const counted = await get(byId("outing").dataset.url).then(({ pending }) => !pending, ({ status }) => status === 404);
  if (counted) showAfresh();
  else setTimeout(awaitCount, pause, Math.min(pause * 1.5, LONGEST_PAUSE_MS));
}

if (byId("pending")) awaitCount(FIRST_PAUSE_MS);

if (byId("map")) {
  const draw = makePicture(byId("map"), pageData("drawing"));
  draw(false);
  byId("reveal")?.addEventListener("change", ({ target: { checked } }) => {
    draw(checked);
    byId("revealed").hidden = !checked;
    byId("outing").scrollIntoView({ block: "nearest" });
  });
}

for (const button of document.querySelectorAll("[data-doorstep]")) {
  button.onclick = async () => (await setPrivate(button, button.value === "private")) && showAfresh();
}
