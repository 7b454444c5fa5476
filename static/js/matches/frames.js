// Reading the server's time-lapse, whose frames hold only what changed.

/** Team's id → the rings that it holds at a frame. All turn the same way, so that overlapping ones fill as one shape. */
export function landAt({ shapes, frames }, index) {
  const owners = new Map(frames.slice(0, index + 1).flatMap(({ land }) => land));
  const held = new Map();
  for (const [shape, team] of owners) {
    if (team === null) continue;
    if (!held.has(team)) held.set(team, []);
    held.get(team).push(clockwise(shapes[shape]));
  }
  return held;
}

/** Cells and triangles are convex, so any three corners tell. */
function clockwise(ring) {
  const [a, b, c] = ring;
  return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]) ? ring : ring.toReversed();
}

/** The teams with the areas and ranks that they had at a frame. */
export function teamsAt(teams, { scores }) {
  return teams.map((team, index) => ({ ...team, area_m2: scores[index], rank: 1 + scores.filter((score) => score > scores[index]).length }));
}
