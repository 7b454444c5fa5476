// The podium, and the tables of what each team and player did.

import { byId, element, setText } from "../dom.js";
import { area, distance, fill } from "../format.js";
import { ranked, swatchOf } from "./scores.js";

const PODIUM = 3;

export function showPodium(teams) {
  const best = ranked(teams).filter(({ rank }) => rank <= PODIUM);
  const winners = best.filter(({ rank }) => rank === 1).map(({ name }) => name);
  const names = new Intl.ListFormat(document.documentElement.lang).format(winners);
  setText(byId("winner"), fill(winners.length > 1 ? gettext("A draw: %(names)s") : gettext("Winner: %(names)s"), { names }));
  // Teams that share a rank share its step.
  const stepOf = (rank) => {
    const there = best.filter((team) => team.rank === rank);
    const names = there.map((team) => element("span", {}, swatchOf(team), " ", team.name));
    const step = element("li", { className: `place-${rank}` }, ...names, element("b", {}, String(rank)));
    if (there.length === 1) step.style.setProperty("--colour", there[0].colour);
    return step;
  };
  byId("podium").replaceChildren(...[...new Set(best.map(({ rank }) => rank))].map(stepOf));
}

/** A column is [heading, key, format]. `nameOf` gives what stands at the head of a row. */
function fillTable(table, heading, rows, nameOf, columns) {
  const cell = (tag, text) => element(tag, { className: "number" }, text);
  const head = element("tr", {}, element("th", {}, heading), ...columns.map(([title]) => cell("th", title)));
  const lineOf = (row) =>
    element("tr", {}, element("th", { scope: "row" }, ...nameOf(row)), ...columns.map(([, key, format]) => cell("td", format(row[key]))));
  table.replaceChildren(element("thead", {}, head), element("tbody", {}, ...rows.map(lineOf)));
}

export function showFigures({ teams, players }) {
  const shared = [
    [gettext("Distance"), "metres", distance],
    [gettext("Land gained"), "gained_m2", area],
    [gettext("Taken from rivals"), "taken_m2", area],
    [gettext("Captures"), "captures", String],
    [gettext("Cuts"), "cuts", String],
  ];
  const ofTeams = [[gettext("Land"), "area_m2", area], ...shared, [gettext("Lost to rivals"), "lost_m2", area]];
  fillTable(byId("team-figures"), gettext("Team"), ranked(teams), (team) => [swatchOf(team), " ", team.name], ofTeams);

  const nameOf = (player) => {
    const team = teams.find(({ id }) => id === player.team);
    return [swatchOf(team), " ", player.nickname, element("small", { className: "muted" }, team.name)];
  };
  byId("players").hidden = !players.length;
  fillTable(byId("player-figures"), gettext("Player"), players.toSorted((one, other) => other.gained_m2 - one.gained_m2), nameOf, shared);
}
