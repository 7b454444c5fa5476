// Reporting a player, a clan or a place from the game's map.

import { post } from "../api.js";
import { element, icon } from "../dom.js";
import { say } from "../play/notices.js";

/** For the popup of a place. */
export function reportButton({ shell, place, found }) {
  if (!shell.username) return null;
  // A player has nothing to report of themselves, but may have of their clan.
  const own = shell.me?.side?.startsWith("player:") && shell.me.side;
  const sides = [...new Set(found.map(({ side }) => side))].filter((side) => shell.areas.sides.has(side) && side !== own);
  const onclick = () => (shell.map.closePopup(), openReport(shell, place, sides));
  return element("button", { className: "secondary small", onclick }, icon("flag"), gettext("Report"));
}

function openReport({ areas, world }, { lat, lng }, sides) {
  const about = (side, kind, words) => ({ side, kind, label: interpolate(words, areas.sides.get(side), true) });
  const choices = [
    ...sides.flatMap((side) => [about(side, "cheating", gettext("%(name)s is cheating")), about(side, "name", gettext("The name %(name)s is offensive"))]),
    { kind: "place", label: gettext("This place is unsafe or private") },
    { kind: "other", label: gettext("Something else") },
  ];
  const radio = ({ label }, value) => element("div", {}, element("label", {}, element("input", { type: "radio", name: "choice", value, required: true }), label));
  const note = element("textarea", { id: "report-note", rows: 3, maxLength: 1000 });
  const problem = element("p", { className: "note error", role: "alert", hidden: true });
  const send = element("button", { className: "primary" }, gettext("Send the report"));
  const form = element(
    "form",
    { className: "stack" },
    element("h2", {}, gettext("Report to the moderators")),
    element("fieldset", {}, element("legend", {}, gettext("What is wrong?")), ...choices.map(radio)),
    element("div", {}, element("label", { htmlFor: note.id }, gettext("What did you see?")), note),
    element("p", { className: "muted" }, gettext("Only moderators see who reported it.")),
    problem,
    element("div", { className: "actions" }, element("button", { type: "button", className: "secondary", onclick: () => dialog.close() }, gettext("Cancel")), send),
  );
  const dialog = element("dialog", { ariaLabel: gettext("Report to the moderators"), onclose: () => dialog.remove() }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { kind, side } = choices[form.elements.choice.value];
    send.disabled = true;
    try {
      await post("/api/v1/reports", { kind, side, note: note.value, world: world.slug, lat, lng });
      dialog.close();
      say(gettext("Thank you. A moderator will look at it."), { tone: "success" });
    } catch (refusal) {
      Object.assign(problem, { textContent: refusal.message, hidden: false });
      send.disabled = false;
    }
  };
  document.querySelector("main").append(dialog);
  dialog.showModal();
}
