// The button that cancels the open draft, so that photos can start a new one.

import { post } from "../api.js";
import { byId } from "../dom.js";

const button = byId("draft").querySelector("button");

button.onclick = async () => {
  button.disabled = true;
  try {
    await post(button.dataset.url, { do: button.value });
  } catch (refusal) {
    // A draft that is gone already, as from another tab, is what the player wanted.
    if (refusal.reason !== "out_of_order") {
      Object.assign(byId("draft-failed"), { textContent: refusal.message, hidden: false });
      button.disabled = false;
      return;
    }
  }
  location.assign(button.dataset.then);
};
