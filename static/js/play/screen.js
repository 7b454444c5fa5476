// A browser reports positions only while its page is visible, so the screen stays on, and goes black in a pocket.

import { byId } from "../dom.js";

let wanted = false;
let lock = null;
let asking = false;

/** Whether the screen should stay on, and nothing keeps it so. */
export const screenMayLock = () => wanted && !asking && (!lock || lock.released);

export async function keepAwake(awake) {
  wanted = awake;
  if (screenMayLock() && !document.hidden) {
    asking = true;
    // Refused by a phone that is saving power, and by Safari unless a tap came just before.
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
    asking = false;
  }
  if (!wanted && lock && !lock.released) await lock.release();
}

// The browser drops the lock whenever the page is hidden. Any tap is a new chance for one that was refused.
for (const name of ["visibilitychange", "pointerup", "keydown"]) document.addEventListener(name, () => keepAwake(wanted), { capture: true });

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
