// The panel under the thumb: who I am, what is going on, and what I can do next.

import { byId, element, icon, setText } from "../dom.js";
import { area, fill } from "../format.js";
import { dress } from "./colours.js";
import { screenMayLock } from "./screen.js";

export class Dock {
  #shell;
  #game;
  #busy = false;

  constructor(shell, game) {
    this.#shell = shell;
    this.#game = game;
    shell.on("update", () => this.#render());
    // A status may depend on the time, and on where the map looks.
    setInterval(() => shell.update(), 2000);
    shell.map.on("moveend", () => shell.update());
  }

  #render() {
    const { me, username, link } = this.#shell;
    const { status, hint = "", actions = [], lesson } = username ? this.#game.dock() : {};
    const { text, tone = "" } = this.#linkProblem() ?? status ?? { text: gettext("You are watching live. Tap any land to see whose it is.") };
    setText(byId("status"), text);
    setText(byId("pocket-status"), text);
    byId("status").className = tone;
    byId("link").dataset.state = link.state;
    setText(byId("hint"), hint);
    for (const caution of document.querySelectorAll(".caution")) caution.hidden = !screenMayLock();
    this.#renderLesson(lesson);
    if (username) this.#renderActions(actions.filter(Boolean));
    if (me) {
      dress(byId("own-swatch"), me.side, me.colour);
      setText(byId("own-name"), me.name);
      setText(byId("own-area"), area(me.area_m2));
    }
  }

  #linkProblem() {
    const { link, walk, locator } = this.#shell;
    const { outbox } = walk;
    if (link.state === "refused") return { tone: "error", text: link.refusal || gettext("You have been disconnected. Reload the page.") };
    if (link.state !== "down" && !outbox.stuck) return null;
    // With no positions there is nothing to save, which matters more.
    if (locator.problem && !this.#shell.atDesk) return locator.problem;
    return (outbox.byHttp && !outbox.stuck && walk.problem) || { tone: "warning", text: this.#outOfReach() };
  }

  #outOfReach() {
    const { active, outbox } = this.#shell.walk;
    if (outbox.byHttp && !outbox.stuck) return gettext("The live map is out of reach, but your positions get through.");
    if (!active && outbox.ending) return gettext("No connection. Your outing is saved on this device, and counts once this page is back in reach.");
    if (!active || !outbox.size) return gettext("No connection. The map will catch up by itself, and an outing is saved until then.");
    const text = ngettext(
      "No connection. Keep going: %(count)s position is saved and will be sent.",
      "No connection. Keep going: %(count)s positions are saved and will be sent.",
      outbox.size,
    );
    return fill(text, { count: outbox.size });
  }

  #renderLesson(lesson) {
    byId("lesson").hidden = !lesson;
    if (!lesson) return;
    setText(byId("lesson-step"), fill(gettext("Step %(step)s of %(steps)s"), lesson));
    setText(byId("lesson-text"), lesson.text);
    setText(byId("lesson-close"), lesson.step === lesson.steps ? gettext("Done") : gettext("Skip"));
    byId("lesson-close").onclick = lesson.close;
  }

  /** Buttons are reused in place, so that the keyboard's focus outlives an update. */
  #renderActions(actions) {
    const row = byId("actions");
    while (row.children.length > actions.length) row.lastChild.remove();
    actions.forEach((action, index) => {
      const button = row.children[index] ?? row.appendChild(element("button"));
      if (button.textContent !== action.label) button.replaceChildren(icon(action.icon), element("span", {}, action.label));
      button.className = action.primary ? "primary" : "secondary";
      button.disabled = Boolean(action.disabled);
      button.ariaDisabled = this.#busy;
      button.onclick = () => this.#run(action);
    });
  }

  async #run(action) {
    if (this.#busy) return;
    this.#busy = true;
    this.#shell.update();
    try {
      await action.run();
    } finally {
      this.#busy = false;
      this.#shell.update();
    }
  }
}
