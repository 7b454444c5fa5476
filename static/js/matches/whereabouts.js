// Where everybody is, on the organiser's map, and who needs looking after.

import { byId, element, setText } from "../dom.js";
import { Pin } from "../play/markers.js";
import { stateOf } from "./roster.js";
import { arrange } from "./teams.js";

export function showWhereabouts(map, match, roster) {
  const marks = new Map();

  function markOf({ id }) {
    if (!marks.has(id)) {
      const find = element("button", { className: "secondary small" }, gettext("Show"));
      marks.set(id, { pin: new Pin(map, "mate", element("span")), worry: element("li", {}, element("span"), find), find });
    }
    return marks.get(id);
  }

  roster.on("update", () => {
    const worries = [];
    for (const [id, { pin }] of marks) if (!roster.players.some((player) => player.id === id)) pin.moveTo(null);
    for (const player of roster.players) {
      const { pin, worry, find } = markOf(player);
      const { tone, text } = stateOf(player, match.phase);
      const team = match.team(player.team);
      pin.moveTo(player.position);
      pin.element.style.setProperty("--own", team.colour);
      pin.element.classList.toggle("worry", tone === "error");
      setText(pin.element.firstChild, player.nickname);
      if (tone !== "error") continue;
      setText(worry.firstChild, `${player.nickname} (${team.name}): ${text}`);
      find.hidden = !player.position;
      find.onclick = () => map.panTo(player.position).getContainer().scrollIntoView({ block: "center" });
      worries.push(worry);
    }
    arrange(byId("worries"), worries);
    byId("worries").hidden = !worries.length;
  });
}
