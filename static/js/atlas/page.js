// The atlas's page: files that are dropped anywhere on it, or chosen, are imported at once.

import { get } from "../api.js";
import { byId, element, setText } from "../dom.js";
import { fill } from "../format.js";
import { showGrowth } from "./growth.js";
import { forget, Import, unfinished } from "./importing.js";

const ATLAS = "/api/v1/me/atlas";
const REFRESH_MS = 3000;
// Each reading costs the server more as the atlas grows, so the page rests this many times as long as the last took.
const REST = 20;
const LONGEST_REST_MS = 30_000;
const STAGES = {
  opening: gettext("Opening the archive. A large one can take a few minutes."),
  sending: gettext("Sending the recordings. Keep this page open."),
  waiting: gettext("Waiting for the server. The import will go on by itself."),
  playing: gettext("All is sent, and is being played. You can leave this page."),
  cancelling: gettext("Cancelling the import."),
};

const picker = byId("files");
let world = byId("atlas").dataset.world;
let [running, timer, shownCauses] = [null, undefined, ""];

function showFault(fault) {
  Object.assign(byId("fault"), { hidden: !fault, textContent: fault?.message ?? "" });
}

/** Reads the atlas, and again for as long as anything is on its way into it. */
async function refresh() {
  const began = performance.now();
  let again = true;
  try {
    // Asked first, since what is read from an upload becomes pending.
    const { waiting } = running ? { waiting: 1 } : await get(`${ATLAS}/imports`, { since: Number.MAX_SAFE_INTEGER });
    const growth = await get(`${ATLAS}/growth`);
    showGrowth(growth);
    again = Boolean(waiting || growth.pending);
  } catch (fault) {
    again = fault.status === 0 || fault.status >= 429;
    if (!again) showFault(fault);
  }
  clearTimeout(timer);
  const rest = Math.min(REST * (performance.now() - began), LONGEST_REST_MS);
  if (again) timer = setTimeout(refresh, running ? Math.max(REFRESH_MS, rest) : REFRESH_MS);
}

function showAtlas() {
  for (const link of document.querySelectorAll("[data-export]")) link.href = `/api/v1/worlds/${world}/${link.dataset.export}`;
  byId("keeping").hidden = false;
  byId("starting")?.remove();
  refresh();
}

function showOutcome({ played, skipped }, ending = "") {
  const figures = { played, skipped: skipped.reduce((sum, { count }) => sum + count, 0) };
  const tally = fill(gettext("Played: %(played)s. Skipped: %(skipped)s."), figures);
  byId("outcome").hidden = false;
  setText(byId("tally"), `${ending}\n${tally}`.trim());
  if (shownCauses === (shownCauses = JSON.stringify(skipped))) return;
  const causes = skipped.map(({ message, count, names }) => {
    const files = element("p", { className: "muted" }, names.join(", "), count > names.length && ", …");
    return element("details", {}, element("summary", {}, element("b", {}, `${count} × `), message), files);
  });
  byId("skipped").replaceChildren(...causes);
}

function showProgress(stage, share, outcome) {
  setText(byId("stage"), STAGES[stage]);
  if (stage === "opening" || stage === "playing") byId("progress").removeAttribute("value");
  else byId("progress").value = share;
  showOutcome(outcome);
}

function showWorking(isWorking) {
  const left = !isWorking && unfinished(world);
  byId("working").hidden = !isWorking;
  byId("drop").hidden = isWorking;
  byId("unfinished").hidden = !left;
  if (left) byId("unfinished").textContent = fill(gettext("The import of %(name)s was interrupted. Choose it again to go on from there."), left);
}

function importFiles(files) {
  if (files.length && byId("working").hidden) runImport(files);
}

async function runImport(files) {
  showFault(null);
  showWorking(true);
  try {
    ({ world } = await get(ATLAS));
    running = new Import(world, files, showProgress);
    showAtlas();
    const isWhole = await running.run();
    const { outcome } = running;
    const ending = outcome.played || outcome.skipped.length ? gettext("The import is finished.") : gettext("No recordings were found.");
    showOutcome(outcome, isWhole ? ending : gettext("The import is cancelled."));
  } catch (fault) {
    showFault(fault);
  }
  running = null;
  picker.value = "";
  showWorking(false);
  if (world) refresh();
}

picker.addEventListener("change", () => importFiles([...picker.files]));
byId("cancel").addEventListener("click", () => running?.cancel());
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  byId("import").classList.add("dragging");
});
document.addEventListener("dragleave", () => byId("import").classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  byId("import").classList.remove("dragging");
  importFiles([...event.dataTransfer.files]);
});

if (world) showAtlas();
else forget();
showWorking(false);
if (unfinished(world)?.isSent) runImport([]);
importFiles([...picker.files]); // On a slow connection they may have been chosen before this script came.
