// A browser reports positions only while its page is visible, so the screen stays on, and goes black in a pocket.

import { byId } from "../dom.js";

let wanted = false;
let lock = null;

export async function keepAwake(awake) {
  wanted = awake;
  const held = lock;
  // A phone that is saving power refuses, and there is nothing to do about it.
  lock = awake && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => null) : null;
  (await held)?.release();
}

// The browser drops the lock whenever the page is hidden.
document.addEventListener("visibilitychange", () => keepAwake(wanted));

/** Covers the page in black. Only a slide from end to end, or Escape, takes the cover off. */
export function enterPocket() {
  const [pocket, slider] = [byId("pocket"), byId("pocket-slider")];
  let steps = 0;
  const reset = () => (slider.value = steps = 0);
  // A touch at the far end of the track moves the thumb there in one step, and must not count.
  slider.oninput = () => ++steps >= 4 && slider.value === slider.max && pocket.close();
  slider.onpointerup = slider.onpointercancel = slider.ontouchend = () => requestAnimationFrame(reset);
  pocket.oncontextmenu = () => false;
  reset();
  pocket.showModal();
}
