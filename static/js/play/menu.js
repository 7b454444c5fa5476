// The map's menu: the game's rarer moves, one's colour, what was ignored, and links.

import { call } from "../api.js";
import { byId, element, icon } from "../dom.js";
import { addressOf } from "./address.js";
import { explain, say } from "./notices.js";

/** Other parts of the page add functions here, each of which gives a {label, icon, run} or nothing. */
export const menuEntries = [];

export function setUpMenu(shell, game) {
  const menu = byId("menu");

  function button({ label, icon: symbol, run }) {
    const onclick = () => {
      menu.close();
      run();
    };
    return element("button", { type: "button", className: "quiet", onclick }, icon(symbol), label);
  }

  function showIgnored() {
    const ignored = shell.me?.ignored ?? [];
    byId("ignored").hidden = !ignored.length;
    byId("ignored-list").replaceChildren(...ignored.map(({ message, count }) => element("li", {}, `${count} × ${message}`)));
  }

  function open() {
    const own = shell.me ? (game.menu?.() ?? []) : [];
    const sharing = { label: gettext("Share this view"), icon: "share", run: () => share(addressOf(shell.map)) };
    const help = { label: gettext("How to play"), icon: "help", run: () => explain(game.rules()) };
    byId("menu-actions").replaceChildren(...[help, ...own, ...menuEntries.map((entry) => entry()), sharing].filter(Boolean).map(button));
    if (shell.me) showColours(shell);
    // The leaderboards can rank the area in view.
    const view = shell.map.getBounds();
    const edges = [view.getSouth(), view.getWest(), view.getNorth(), view.getEast()].map((edge) => edge.toFixed(5));
    for (const link of menu.querySelectorAll("a[href*='/leaderboards']")) link.search = `view=${edges}`;
    menu.showModal();
    shell.loadMe().then(showIgnored);
  }

  for (const opener of document.querySelectorAll("[data-opens-menu]")) opener.onclick = open;
  menu.addEventListener("click", ({ target }) => target === menu && menu.close());
}

function showColours(shell) {
  // A clan's land has the clan's colour.
  byId("colours").hidden = shell.me.side?.startsWith("clan");
  const custom = byId("custom-colour");
  const choices = byId("colours").querySelectorAll("[type=radio]");
  for (const choice of choices) {
    choice.checked = choice.value === shell.me.colour;
    choice.style.setProperty("--colour", choice.value);
  }
  custom.value = shell.me.colour;
  byId("colours").onchange = async ({ target }) => {
    const colour = (custom.value = target.value);
    for (const choice of choices) choice.checked = choice.value === colour;
    try {
      await call("PATCH", "/api/v1/me", { colour });
    } catch (refusal) {
      byId("menu").close();
      return say(refusal.message, { tone: "warning" });
    }
    await shell.loadMe();
    shell.areas.setSide(shell.me.side, { name: shell.me.name, colour });
  };
}

async function share(url) {
  try {
    if (navigator.share) return await navigator.share({ title: document.title, url });
    await navigator.clipboard.writeText(url);
    say(gettext("The link is copied."), { tone: "success" });
  } catch (error) {
    if (error.name !== "AbortError") say(gettext("Copy the link from the address bar: it leads to this view."), { symbol: "share" });
  }
}
