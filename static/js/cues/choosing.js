// The dialog in which sounds are chosen, and tried.

import { element } from "../dom.js";
import { mode, setMode, sound } from "./speaker.js";
import { spokenDistance, WORDS } from "./words.js";

export function chooseSounds() {
  const modes = { off: gettext("No sounds"), tones: gettext("Short sounds"), speech: gettext("Sounds and speech") };
  const choice = ([value, label]) =>
    element("label", {}, element("input", { type: "radio", name: "sounds", checked: value === mode(), onchange: () => setMode(value) }), label);
  const sample = ([cue, words]) => element("button", { type: "button", className: "secondary small", onclick: () => sound(cue, words) }, words);
  const samples = Object.entries({ ...WORDS, distance: spokenDistance(1) }).map(sample);
  const form = element(
    "form",
    { method: "dialog", className: "stack" },
    element("h2", {}, gettext("Sounds")),
    element("div", { className: "row", role: "radiogroup", ariaLabel: gettext("Sounds") }, ...Object.entries(modes).map(choice)),
    element("p", { className: "muted" }, gettext("Try them with your music on. A phone set to silent may play none.")),
    element("div", { className: "row" }, ...samples),
    element("button", {}, gettext("Done")),
  );
  const dialog = element("dialog", { ariaLabel: gettext("Sounds"), onclose: () => dialog.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
}
