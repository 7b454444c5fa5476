// Short messages over the map, and questions that wait for an answer.

import { byId, element, icon } from "../dom.js";
import { fill } from "../format.js";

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
  for (const other of [...list.children]) if (other.topic === topic) other.remove();
  list.append(notice);
  if (list.children.length > MOST) (list.querySelector(".notice:not(.error, :last-child)") ?? list.firstChild).remove();
  if (!stays) setTimeout(dismiss, SHOWN_MS);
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

/** Resolves to whether to found a base now: not during the cool-down, and outdoors only after a warning. */
export async function confirmFounding({ me, atDesk }) {
  const from = me.found_after && new Date(me.found_after);
  if (!(from > Date.now())) return atDesk || answerOf(byId("founding"));
  const time = from.toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  say(fill(gettext("You can found a base again on %(time)s."), { time }), { tone: "warning" });
  return false;
}

/** Shows a game's rules, each {icon, title, text}. */
export function explain(rules) {
  const line = (rule) => element("li", {}, icon(rule.icon), element("p", {}, element("b", {}, rule.title), rule.text));
  byId("rules-list").replaceChildren(...rules.map(line));
  byId("rules").showModal();
}
