// The player's saved plans, and the ways to take one along.

import { call, get } from "../api.js";
import { byId, element, icon } from "../dom.js";
import { distance, fill } from "../format.js";
import { advise, complain } from "./estimate.js";
import { followed, setFollowed } from "./followed.js";

/** Returns a function that puts a loop on the map: a saved plan, or with no `id` a new one. */
export function setUpShelf(sketch, api, config) {
  let openId = null;
  let replaced = null;
  let saving = Promise.resolve(null);

  function open({ id = null, name = "", points }) {
    [openId, replaced] = [id, sketch.corners];
    byId("name").value = name;
    sketch.show(points);
    byId("map").scrollIntoView({ block: "nearest" });
  }

  async function remove({ id, name }) {
    if (!confirm(fill(gettext("Delete the plan “%(name)s”?"), { name }))) return;
    await call("DELETE", `${api}/plans/${id}`);
    if (id === openId) openId = null;
    if (id === followed(config)?.id) setFollowed(config, null);
    await list();
    byId("map").focus({ preventScroll: true });
  }

  function row(plan) {
    const ariaLabel = fill(gettext("Delete the plan “%(name)s”?"), plan);
    return element(
      "div",
      {},
      element("button", { className: "secondary pick", onclick: () => open(plan) }, element("bdi", {}, plan.name), element("span", { className: "number" }, distance(plan.metres))),
      element("button", { className: "quiet", ariaLabel, onclick: () => remove(plan).catch(complain) }, icon("bin")),
    );
  }

  async function list() {
    const { plans } = await get(`${api}/plans`);
    byId("saved").hidden = !plans.length;
    byId("plans").replaceChildren(...plans.map(row));
  }

  async function save() {
    const name = byId("name").value.trim() || new Date().toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });
    const body = { name, points: sketch.points };
    const plan = await (openId ? call("PUT", `${api}/plans/${openId}`, body) : call("POST", `${api}/plans`, body));
    openId = plan.id;
    if (plan.id === followed(config)?.id) setFollowed(config, plan);
    await list();
    return plan;
  }

  /** One at a time, or a double tap would keep the plan twice. */
  function saveThen(next) {
    saving = saving.then(save).then(next).catch(complain);
  }

  sketch.on("change", () => {
    // Undo has gone back to another loop, which must not be saved over this plan.
    if (sketch.corners === replaced) [openId, byId("name").value] = [null, ""];
  });
  byId("keep").onsubmit = (event) => {
    event.preventDefault();
    saveThen(() => advise(gettext("The plan is saved."), "success"));
  };
  byId("course").onclick = () => saveThen(({ id }) => element("a", { href: `${api}/plans/${id}/course.gpx`, download: "" }).click());
  byId("follow").onclick = () =>
    saveThen((plan) => {
      setFollowed(config, plan);
      location.assign(`/play/${config.world.slug}#16/${plan.points[0].map((degrees) => degrees.toFixed(5)).join("/")}`);
    });
  list().catch(complain);
  return open;
}
