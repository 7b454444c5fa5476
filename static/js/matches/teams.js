// The organiser's list of teams and their players, and the dialogs that change them.

import { byId, element, setText } from "../dom.js";
import { area, fill } from "../format.js";
import { edit, onPress } from "./forms.js";
import { stateOf } from "./roster.js";
import { swatchOf } from "./scores.js";

/** Leaves a list alone if it holds these nodes already: moving one would take the keyboard's focus from it. */
export function arrange(list, nodes) {
  for (const child of [...list.children]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, index) => {
    if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
  });
}

export function showTeams(match, roster) {
  const sheetOf = (team) => `/matches/${match.data.world}/sheet?team=${team.id}`;
  const cards = match.data.teams.map(cardOf);
  const rows = new Map();
  byId("teams").append(...cards.map(({ node }) => node));

  function cardOf(team) {
    const name = element("button", { className: "quiet team-name", ariaHasPopup: "dialog", onclick: () => editTeam(match.team(team.id)) });
    const score = element("b", { className: "number" });
    const code = element("a", { className: "button secondary small", href: sheetOf(team) }, gettext("Show the code"));
    const list = element("ul", { className: "roster" });
    const node = element("li", { className: "card" }, element("div", { className: "team-head" }, swatchOf(team), name, score, code), list);
    return { id: team.id, node, name, score, code, list };
  }

  function rowOf(player) {
    if (!rows.has(player.id)) {
      const button = element("button", { className: "quiet", ariaHasPopup: "dialog" }, element("span", { className: "team-name" }), element("span"));
      rows.set(player.id, element("li", {}, button));
    }
    const row = rows.get(player.id);
    const [name, badge] = row.firstChild.children;
    const { text, tone } = stateOf(player, match.phase);
    setText(name, player.nickname);
    setText(badge, text);
    badge.className = `badge ${tone}`;
    row.firstChild.onclick = () => editPlayer(player);
    return row;
  }

  function editTeam(team) {
    edit("team", { name: team.name }, (entered) => match.act("PATCH", `/teams/${team.id}`, entered));
    onPress("new-code", async () => {
      await match.act("POST", `/teams/${team.id}/code`);
      location.assign(sheetOf(team));
    });
  }

  function editPlayer(player) {
    byId("player-team").replaceChildren(...match.data.teams.map(({ id, name }) => new Option(name, id)));
    edit("player", { nickname: player.nickname, team: player.team }, ({ nickname, team }) => roster.act("PATCH", player, { nickname, team: Number(team) }));
    onPress("remove", async () => {
      if (!confirm(fill(gettext("Remove %(nickname)s from the match?"), player))) return;
      await roster.act("DELETE", player);
      byId("player").close();
    });
  }

  function render() {
    const before = match.phase === "lobby" || match.phase === "countdown";
    for (const { id, name, score, code, list } of cards) {
      const team = match.team(id);
      setText(name, team.name);
      setText(score, before ? "" : `#${team.rank} · ${area(team.area_m2)}`);
      code.hidden = !before;
      arrange(list, roster.players.filter((player) => player.team === id).map(rowOf));
    }
    const figures = { ready: roster.ready.length, count: roster.players.length };
    const counted = before ? gettext("Ready: %(ready)s of %(count)s. Tap a name to change it, or to move a player.") : gettext("Players: %(count)s. Tap a name to change it, or to move a player.");
    setText(byId("summary"), figures.count ? fill(counted, figures) : gettext("Nobody has joined yet. Print the team codes, or show them on this screen."));
  }

  for (const cause of ["update", "phase"]) match.on(cause, render);
  roster.on("update", render);
}
