// The scoreboard.

import { element } from "../dom.js";
import { area } from "../format.js";
import { dress } from "../play/colours.js";

export const swatchOf = (team) => dress(element("span", { className: "swatch" }), team.side, team.colour);

export const ranked = (teams) => teams.toSorted((one, other) => one.rank - other.rank);

/** Fills a list with the teams, best first. With `most` it holds only so many, and the team `own` is among them. */
export function listScores(list, teams, { own = null, most = teams.length } = {}) {
  const all = ranked(teams);
  const shown = all.slice(0, most);
  if (own && !shown.some(({ id }) => id === own)) shown[most - 1] = all.find(({ id }) => id === own);
  const widest = all[0].area_m2 || 1;
  const rowOf = (team) => {
    const row = element(
      "li",
      { className: team.id === own ? "ours" : "" },
      element("span", { className: "rank" }, String(team.rank)),
      swatchOf(team),
      element("span", { className: "team-name" }, team.name),
      element("b", { className: "number" }, area(team.area_m2)),
    );
    row.style.setProperty("--colour", team.colour);
    row.style.setProperty("--share", `${(100 * team.area_m2) / widest}%`);
    return row;
  };
  list.replaceChildren(...shown.map(rowOf));
}
