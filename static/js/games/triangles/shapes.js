// The game's plane, where edges are straight in longitude and latitude and take the short way round the globe.

export const DEGREE = 1e6;
// On the map such an edge is slightly curved. It is drawn in pieces that stray from it by a few centimetres.
const PIECE_DEGREES = 0.02;
const MOST_PIECES = 256;

const near = (lng, other) => lng + 360 * Math.round((other - lng) / 360);

export const placesOf = (points) => points.map(([x, y]) => ({ lat: y / DEGREE, lng: x / DEGREE }));

/** The places with their longitudes in one run, beginning in the copy of the world nearest to `lng`. */
export function unwrapped(places, lng) {
  return places.map((place) => ({ lat: place.lat, lng: (lng = near(place.lng, lng)) }));
}

/** Places along the edges of a point, an edge or a ring, near enough together to be joined on the map. */
export function outline(places, lng = places[0].lng) {
  const corners = unwrapped(places.length > 2 ? [...places, places[0]] : places, lng);
  const line = [corners[0]];
  corners.slice(1).forEach((end, index) => {
    const start = corners[index];
    const [north, east] = [end.lat - start.lat, end.lng - start.lng];
    const pieces = Math.min(MOST_PIECES, Math.ceil(Math.sqrt(Math.abs(north * east)) / PIECE_DEGREES) || 1);
    for (let i = 1; i <= pieces; i++) line.push({ lat: start.lat + (north * i) / pieces, lng: start.lng + (east * i) / pieces });
  });
  return line;
}

/** Whether a place is inside a ring. Good enough for a popup; moves are judged by the server. */
export function surrounds(ring, { lat, lng }) {
  const corners = unwrapped(ring, lng);
  const crossed = corners.filter((b, index) => {
    const a = corners.at(index - 1);
    return a.lat > lat !== b.lat > lat && lng < a.lng + ((lat - a.lat) * (b.lng - a.lng)) / (b.lat - a.lat);
  });
  return crossed.length % 2 === 1;
}
