// What each cue says.

import { inMiles } from "../format.js";

export const WORDS = {
  stopped: gettext("Recording has stopped. Check your phone."),
  resumed: gettext("Recording again."),
  left: gettext("You have left your land."),
  loop: gettext("Loop closed."),
  back: gettext("Back at your start. Press Finish to close the loop."),
  cut: gettext("You have been cut."),
  struck: gettext("You have cut a rival."),
  rival: gettext("A rival's trail is near."),
};

/** "3 kilometres" */
export const spokenDistance = (units) =>
  units.toLocaleString(document.documentElement.lang, { style: "unit", unit: inMiles() ? "mile" : "kilometer", unitDisplay: "long" });
