// The uploads page: files that are dropped anywhere on it, or chosen, are sent at once.

import { post } from "../api.js";
import { byId, element } from "../dom.js";
import { add } from "./list.js";

const MAX_BYTES = 50 * 1024 * 1024;

const form = byId("upload");
const bar = form.querySelector("progress");
const { file: picker, found } = form.elements;

async function sendOne(files, ask) {
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MAX_BYTES) {
    throw new Error(gettext("This file is too large: the limit is 50 MB, unpacked."));
  }
  const body = new FormData();
  for (const file of files) body.append("file", file);
  if (found) body.append("found", found.checked);
  body.append("ask", ask);
  return post(form.action, body);
}

function faultOf(files, fault) {
  const name = element("b", {}, files.map((file) => file.name).join(", "));
  const onclick = () => send(files, false);
  const anyway = element("button", { type: "button", className: "secondary small", onclick }, gettext("Send them anyway"));
  return element("p", { className: "note error" }, name, element("br"), fault.message, fault.reason === "doorstep" && anyway);
}

/** Photos travel together, since their order matters. Each recording is an upload of its own. */
async function send(files, ask = true) {
  if (!files.length || !bar.hidden) return;
  const groups = "together" in form.dataset ? [files] : files.map((file) => [file]);
  const notes = byId("faults");
  notes.replaceChildren();
  bar.hidden = false;
  for (const group of groups) {
    try {
      const upload = await sendOne(group, ask);
      add(upload);
      if (groups.length === 1) location.assign(upload.page);
    } catch (fault) {
      notes.append(faultOf(group, fault));
    }
  }
  bar.hidden = true;
  picker.value = "";
}

picker.addEventListener("change", () => send([...picker.files]));
send([...picker.files]); // On a slow connection they may have been chosen before this script came.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("dragging");
});
document.addEventListener("dragleave", () => form.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  form.classList.remove("dragging");
  send([...event.dataTransfer.files]);
});
