// Buttons and dialogs that call the server, and show why it refused.

import { byId } from "../dom.js";

const busy = new WeakSet();

/** Runs `work`, and resolves to whether it went through. A refusal's sentence appears in `note`. */
export async function attempt(work, note = byId("problem")) {
  note.hidden = true;
  try {
    await work();
    return true;
  } catch (refusal) {
    if (refusal.status === undefined) throw refusal;
    note.textContent = refusal.message;
    note.hidden = false;
    note.scrollIntoView({ block: "nearest" });
    return false;
  }
}

/** A second tap while the first is under way does nothing. */
async function once(node, work) {
  if (busy.has(node)) return;
  busy.add(node);
  await work().finally(() => busy.delete(node));
}

export function onPress(id, work) {
  const button = byId(id);
  button.onclick = () => once(button, () => attempt(work, button.closest("dialog")?.querySelector("[role=alert]")));
}

/** `work` is given the form's values by name. */
export function onSubmit(form, work, note) {
  form.onsubmit = (event) => {
    event.preventDefault();
    once(form, () => attempt(() => work(Object.fromEntries(new FormData(form))), note));
  };
}

/** Opens a dialog's form with these values. It closes once `save` has gone through. */
export function edit(id, values, save) {
  const dialog = byId(id);
  const [form, note] = [dialog.querySelector("form"), dialog.querySelector("[role=alert]")];
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  note.hidden = true;
  onSubmit(form, (entered) => save(entered).then(() => dialog.close()), note);
  dialog.querySelector("[data-closes]").onclick = () => dialog.close();
  dialog.showModal();
}

export function offerDeleting(match) {
  onPress("delete", async () => {
    if (!confirm(gettext("Delete this match, with its map, guests and results? This cannot be undone."))) return;
    await match.ask("DELETE");
    location.assign("/matches");
  });
}
