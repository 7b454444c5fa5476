// One tap hands the picture to the phone's share sheet, or else saves it. The button's data-shares names the
// page's data that holds the land, and its other data are the words.

import { element, pageData } from "../dom.js";
import { drawPoster } from "./poster.js";

async function share(words) {
  const { land, colour } = pageData(words.shares);
  const canvas = drawPoster({ land, colour }, words);
  const file = new File([await new Promise((resolve) => canvas.toBlob(resolve))], "jintori.png", { type: "image/png" });
  const message = { files: [file], text: `${gettext("Walk a loop and the land inside is yours.")} ${location.origin}${words.link}` };
  const save = () => element("a", { href: URL.createObjectURL(file), download: file.name }).click();
  if (navigator.canShare?.(message)) await navigator.share(message).catch(({ name }) => name === "AbortError" || save());
  else save();
}

for (const button of document.querySelectorAll("button[data-shares]")) {
  button.addEventListener("click", () => share(button.dataset));
  button.disabled = false;
}
