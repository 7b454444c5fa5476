// Short messages over the map, and questions that wait for an answer.

import { byId, element, icon } from "../dom.js";

const MOST = 3;
const SHOWN_MS = 7000;

/**
 * `tone` is "success", "warning" or "error". `action` is {label, run}. A notice replaces any other of its `topic`,
 * and one that `stays` waits to be dismissed.
 */
export function say(text, options = {}) {
  const { tone = "", symbol = tone === "success" ? "check" : "warning", stays = tone === "error", topic = text, aside, action } = options;
  const list = byId("notices");
  const dismiss = () => notice.remove();
  const notice = element(
    "div",
    { className: `notice ${tone}`, topic },
    icon(symbol),
    element("p", {}, text, aside && element("small", {}, aside)),
    action && element("button", { className: "secondary small", onclick: action.run }, action.label),
    element("button", { className: "quiet round", ariaLabel: gettext("Dismiss"), onclick: dismiss }, icon("close")),
  );
  withdraw(topic);
  list.append(notice);
  if (list.children.length > MOST) (list.querySelector(".notice:not(.error, :last-child)") ?? list.firstChild).remove();
  if (!stays) setTimeout(dismiss, SHOWN_MS);
}

/** Takes away the notice of a topic, since it is no longer true. */
export function withdraw(topic) {
  for (const notice of [...byId("notices").children]) if (notice.topic === topic) notice.remove();
}

/** Opens a dialog, and resolves to whether the player pressed the button whose value is "yes". */
export function answerOf(dialog) {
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

/** Fills a list with points, each {icon, title, text}. */
export function listPoints(list, points) {
  const line = (point) => element("li", {}, icon(point.icon), element("p", {}, element("b", {}, point.title), point.text));
  list.replaceChildren(...points.map(line));
}

/** Shows a game's rules, as points. */
export function explain(rules) {
  listPoints(byId("rules-list"), rules);
  byId("rules").showModal();
}
