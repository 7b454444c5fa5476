// The buttons that delete an outing, after a question.

import { call } from "../api.js";
import { byId } from "../dom.js";

const [question, yes, failure] = ["deleting", "delete", "deleting-failed"].map(byId);

async function remove({ deletes, then }) {
  yes.disabled = true;
  try {
    await call("DELETE", deletes);
  } catch (refusal) {
    // One that is gone already, as from another tab, is what the player wanted.
    if (refusal.status !== 404) {
      Object.assign(failure, { textContent: refusal.message, hidden: false });
      yes.disabled = false;
      return;
    }
  }
  if (then) location.replace(then);
  else location.reload();
}

for (const button of document.querySelectorAll("[data-deletes]")) {
  button.onclick = () => {
    failure.hidden = true;
    yes.onclick = () => remove(button.dataset);
    question.showModal();
  };
}
