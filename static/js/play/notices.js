// Short messages over the map, and questions that wait for an answer.

import { byId, element, icon } from "../dom.js";

const MOST = 3;
const SHOWN_MS = 7000;

/** `tone` is "success", "warning" or "error"; an error stays until dismissed. `action` is {label, run}. */
export function say(text, { tone = "", symbol = tone === "success" ? "check" : "warning", action } = {}) {
  const list = byId("notices");
  const dismiss = () => notice.remove();
  const notice = element(
    "div",
    { className: `notice ${tone}` },
    icon(symbol),
    element("p", {}, text),
    action && element("button", { className: "secondary small", onclick: action.run }, action.label),
    element("button", { className: "quiet round", ariaLabel: gettext("Dismiss"), onclick: dismiss }, icon("close")),
  );
  for (const other of [...list.children]) if (other.querySelector("p").textContent === text) other.remove();
  list.append(notice);
  if (list.children.length > MOST) (list.querySelector(".notice:not(.error, :last-child)") ?? list.firstChild).remove();
  if (tone !== "error") setTimeout(dismiss, SHOWN_MS);
}

function answerOf(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/** Resolves to whether the player pressed the button labelled `yes`. */
export function ask({ title, text, yes }) {
  byId("question-title").textContent = title;
  byId("question-text").textContent = text;
  byId("question-yes").textContent = yes;
  return answerOf(byId("question"));
}

/** The warning that comes before founding at a real position. Resolves to whether to go on. */
export const confirmFounding = () => answerOf(byId("founding"));
