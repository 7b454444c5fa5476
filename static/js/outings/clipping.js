// Cutting lines at the edges of circles.

const METRES_A_DEGREE = 111_195;

/** The shares of the way from `a` to `b` at which it enters and leaves the circle, or null if it misses it. */
function crossing(a, b, { lat, lng, radius_m: radius }) {
  const narrowing = Math.cos((lat * Math.PI) / 180);
  const [[x, y], [endX, endY]] = [a, b].map((point) => [(point[1] - lng) * narrowing, point[0] - lat].map((degrees) => degrees * METRES_A_DEGREE));
  const [dx, dy] = [endX - x, endY - y];
  const [length2, along, outside] = [dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - radius * radius];
  if (!length2) return outside < 0 ? [0, 1] : null;
  const root = Math.sqrt(along * along - length2 * outside);
  const [from, to] = [Math.max(0, (-along - root) / length2), Math.min(1, (-along + root) / length2)];
  return from < to ? [from, to] : null;
}

/** What is left of lines of [lat, lng] outside all the circles. Longitudes must be in one copy of the world. */
export function outsideOf(lines, circles) {
  const pieces = [];
  for (const line of lines) {
    let unbroken = false;
    line.slice(1).forEach((b, index) => {
      const a = line[index];
      const at = (share) => a.map((value, axis) => value + (b[axis] - value) * share);
      const hidden = circles.map((circle) => crossing(a, b, circle)).filter(Boolean).sort(([one], [other]) => one - other);
      let done = 0;
      for (const [from, to] of [...hidden, [1, 1]]) {
        if (from > done && unbroken && !done) pieces.at(-1).push(at(from));
        else if (from > done) pieces.push([at(done), at(from)]);
        unbroken = from === 1 && done < 1;
        done = Math.max(done, to);
      }
    });
  }
  return pieces;
}
