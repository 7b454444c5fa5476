// Loops to begin from: those that the server suggests, and earlier outings.

import { get, post } from "../api.js";
import { L } from "../basemap.js";
import { byId, element } from "../dom.js";
import { area, fill, unitMetres } from "../format.js";
import { complain } from "./estimate.js";

// An outing is thinned to this many corners, so that they can be told apart and dragged.
const HANDLES = 60;
const METRE_ZOOM = 17;

const directions = () => [
  gettext("To the north"),
  gettext("To the north-east"),
  gettext("To the east"),
  gettext("To the south-east"),
  gettext("To the south"),
  gettext("To the south-west"),
  gettext("To the west"),
  gettext("To the north-west"),
];

function thinned(map, places) {
  let pixels = places.map(([lat, lng]) => map.project([lat, lng + 360 * Math.round((places[0][1] - lng) / 360)], METRE_ZOOM));
  for (let tolerance = 5; tolerance === 5 || pixels.length > HANDLES; tolerance *= 1.4) pixels = L.LineUtil.simplify(pixels, tolerance);
  // Its end would hide the start's handle.
  if (pixels.length > 2 && pixels[0].distanceTo(pixels.at(-1)) < 50) pixels.pop();
  return pixels.map((pixel) => map.unproject(pixel, METRE_ZOOM)).map(({ lat, lng }) => [lat, lng]);
}

/** `begin` is given the points of the loop that was chosen. */
export function offerIdeas(map, sketch, api, begin) {
  function pick({ bearing, points, gain_m2: gain, fading_m2: fading }) {
    const sentence = fading ? gettext("+%(gain)s, and keeps %(kept)s") : "+%(gain)s";
    const worth = element("span", {}, fill(sentence, { gain: area(gain), kept: area(fading) }));
    return element("button", { className: "secondary pick", onclick: () => begin(points) }, `${directions()[bearing / 45]} `, worth);
  }

  async function suggest() {
    const { lat, lng } = (sketch.corners[0] ?? map.getCenter()).wrap();
    const metres = Math.round(Number(byId("wanted").value) * unitMetres());
    const { suggestions } = await post(`${api}/plans/suggestions`, { lat, lng, metres });
    const text = suggestions.length
      ? gettext("Choose one, then drag its points onto streets.")
      : gettext("No loop of that length gains anything from here. Try a longer one, or another start.");
    byId("suggestions").replaceChildren(element("span", { className: "muted" }, text), ...suggestions.map(pick));
  }

  async function repeat() {
    const { route } = await get(`${api}/outings/${byId("outing").value}`);
    if (!route.length) throw new Error(gettext("That outing's route is no longer kept."));
    begin(thinned(map, route.flat()));
  }

  for (const [form, run] of [[byId("wish"), suggest], [byId("again"), repeat]]) {
    form?.addEventListener("submit", (event) => {
      event.preventDefault();
      run().catch(complain);
    });
  }
}
