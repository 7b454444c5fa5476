// Warns of fading land and of a season's end each time the map is opened, for as long as the warning holds.

import { get } from "../api.js";
import { nearView } from "../play/markers.js";
import { say } from "../play/notices.js";

export function showWarnings(shell) {
  const { map, world } = shell;

  async function warn(wanted) {
    const { warnings } = await get(`${shell.api}/warnings`).catch(() => ({ warnings: [] }));
    for (const warning of warnings.filter(wanted)) {
      if (warning.kind !== "fading") {
        say(warning.message, { tone: "warning", symbol: "bell" });
        continue;
      }
      const run = () => map.fire("wander").setView(nearView(map, warning));
      say(warning.message, { tone: "error", action: { label: gettext("Show"), run } });
    }
  }

  if (world.practice) return;
  // A warning that came while the page was closed arrives both ways, and `say` shows one text once.
  warn(() => true);
  shell.on("event", ({ kind }) => kind === "fading" && warn((warning) => warning.kind === kind));
}
