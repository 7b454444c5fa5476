// How a moderator's own shapes look. One colour that shows on light and dark maps alike.

export const MARK = "#e4502a";
export const OUTLINE = { color: MARK, weight: 3, fillOpacity: 0.06 };
export const SPOT = { ...OUTLINE, radius: 8, fillColor: "#fff", fillOpacity: 1 };
export const FIT = { padding: [40, 40], maxZoom: 17 };

/** [lat, lng] pairs moved by whole turns to lie near a longitude, so that none jumps at the antimeridian. */
export const near = (lng, places) => places.map((place) => [place[0], place[1] + 360 * Math.round((lng - place[1]) / 360)]);
