// The list of a player's uploads. Each row follows its upload to the end.

import { get } from "../api.js";
import { byId, element, setText } from "../dom.js";

const POLL_MS = 700;
const UNDER_WAY = "li:not([data-state=done], [data-state=refused])";

const list = byId("uploads").querySelector("ul");

function show(row, upload) {
  Object.assign(row.dataset, { url: upload.url, state: upload.state });
  row.className = upload.reason ? "failed" : upload.gained.pieces ? "won" : "";
  setText(row.querySelector(".summary"), upload.summary);
}

export function add(upload) {
  const name = element("a", { href: upload.page }, upload.name);
  const row = element("li", {}, name, element("span", { className: "summary" }));
  show(row, upload);
  list.prepend(row);
  byId("uploads").hidden = false;
}

/** A player's uploads are played in order, so only the oldest that is under way can have news. */
async function follow() {
  const row = [...list.querySelectorAll(UNDER_WAY)].at(-1);
  try {
    if (row) show(row, await get(row.dataset.url));
  } catch (fault) {
    if (fault.status === 404) row.remove(); // A later copy has replaced it.
  }
  const goesOn = !row || (row.isConnected && row.matches(UNDER_WAY));
  setTimeout(follow, goesOn ? POLL_MS : 0);
}

follow();
