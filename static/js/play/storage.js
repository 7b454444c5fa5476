// What a walk keeps in the browser's storage, so that it outlasts a reload or a closed tab.

import { say } from "./notices.js";

export const stored = (key) => JSON.parse(localStorage.getItem(key));

/** Returns whether there was room. */
export function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    say(gettext("This browser's storage is full. Keep the page open until your outing has been sent."), { tone: "warning" });
    return false;
  }
}
