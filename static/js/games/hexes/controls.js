// What the player can do in the hex game, and what the dock tells them.

import { icon } from "../../dom.js";
import { area, fill } from "../../format.js";
import { Guide, Pin } from "../../play/markers.js";
import { ask, confirmFounding } from "../../play/notices.js";
import { enterPocket } from "../../play/screen.js";
import { Desk } from "./desk.js";
import { Footing } from "./footing.js";
import { Lesson } from "./lesson.js";
import { Outlook } from "./outlook.js";

export class Controls {
  #shell;
  #aiming = false;

  constructor(shell) {
    this.#shell = shell;
    this.desk = new Desk(shell);
    this.footing = new Footing(shell);
    this.outlook = new Outlook(shell);
    this.lesson = new Lesson(shell);
    this.guide = new Guide(shell);
    this.aim = new Pin(shell.map, "aim", icon("aim"));
    shell.on("event", ({ kind }) => {
      if (kind === "trail_cut") this.footing.forget();
      this.outlook.forget();
    });
  }

  dock() {
    const { me, map, atDesk, walk } = this.#shell;
    this.footing.update(this.desk.underway);
    const { on } = this.footing;
    const away = (atDesk || walk.active) && me?.cells > 0 && (on === "trail" || on === "off");
    if (away && !this.desk.underway) this.outlook.update();
    if (!away) this.outlook.forget();
    const lesson = this.lesson.update(on);
    const { nearest, gain_m2: gain } = this.outlook.latest ?? {};
    this.guide.pointTo(away && !lesson ? (on === "off" && me.trail_end) || nearest : null);
    this.aim.moveTo(me?.aim);
    map.getContainer().classList.toggle("choosing", this.#aiming || (atDesk && me?.cells === 0));
    const hint = on === "trail" && gain ? fill(gettext("Head home now to gain about %(area)s."), { area: area(gain) }) : "";
    return { status: this.#status(), hint, actions: this.#actions(), lesson };
  }

  menu() {
    const { me, world, atDesk, walk } = this.#shell;
    return [
      me.cells > 0 && { label: gettext("Found a new base"), icon: "flag", run: () => this.#found() },
      me.cells + me.trail_cells > 0 && { label: gettext("Abandon my trail"), icon: "undo", run: () => this.#abandon() },
      atDesk && { label: gettext("Show the lesson"), icon: "hexes", run: () => this.lesson.restart() },
      world.practice && !walk.active && { label: gettext("Practise with GPS"), icon: "locate", run: () => this.#goOutside() },
    ];
  }

  tap(place) {
    const { me, atDesk, map, areas } = this.#shell;
    if (this.#aiming) {
      this.#setAiming(false);
      this.#shell.move("aim", place);
    } else if (!atDesk || !areas.live) return false;
    else if (me.cells) this.desk.walkTo(place);
    else map.panTo(place);
    return true;
  }

  arrow(east, north) {
    const { me, atDesk, position } = this.#shell;
    const walks = atDesk && me.cells > 0 && position && !this.#aiming;
    if (walks) this.desk.step(east, north);
    return walks;
  }

  #status() {
    const { me, atDesk, locator, walk } = this.#shell;
    if (this.#aiming) return { text: gettext("Tap the part that your next inner capture should take.") };
    const problem = atDesk ? null : (locator.problem ?? walk.problem);
    if (problem) return problem;
    if (me?.cells === 0) {
      return { text: atDesk ? gettext("Your base will be at the cross.") : gettext("You have no land yet. Go somewhere public and found a base.") };
    }
    if (!atDesk && !walk.active) return { text: gettext("Stopped: no trail is being laid. Press Start on your land or trail.") };
    switch (this.footing.on) {
      case "land":
        return { text: atDesk ? gettext("On your land. Tap the map or use the arrow keys to walk.") : gettext("On your land. Walk out of it to start a trail.") };
      case "trail":
        return { tone: "success", text: gettext("Laying a trail. Return to your land to capture.") };
      case "off":
        return {
          tone: "warning",
          text: me.trail_end
            ? gettext("No trail is being laid: you are off your trail. Follow the arrow back to its end.")
            : gettext("No trail is being laid: a trail starts on your own land. Follow the arrow there."),
        };
      default:
        return { text: atDesk ? gettext("Tap the map or use the arrow keys to walk.") : gettext("Recording your walk.") };
    }
  }

  #actions() {
    const { me, atDesk, walk, world } = this.#shell;
    const stop = { label: gettext("Stop"), icon: "stop", primary: true, run: () => walk.stop() };
    if (me?.cells === 0) {
      return [{ label: gettext("Found a base"), icon: "flag", primary: true, run: () => this.#found() }, walk.active && { ...stop, primary: false }];
    }
    const aim = world.rules.inner === "choice" && {
      label: this.#aiming ? gettext("Cancel") : gettext("Aim"),
      icon: this.#aiming ? "close" : "aim",
      run: () => this.#setAiming(!this.#aiming),
    };
    if (atDesk) return [aim];
    if (walk.active) return [stop, { label: gettext("Pocket"), icon: "moon", run: enterPocket }, aim];
    return [{ label: gettext("Start"), icon: "play", primary: true, run: () => this.#start() }, aim];
  }

  #start() {
    this.#shell.map.fire("follow");
    this.#shell.walk.start();
  }

  async #goOutside() {
    if (await this.#shell.locate()) this.#start();
    else this.#shell.locator.stop();
  }

  #setAiming(aiming) {
    this.#aiming = aiming;
    this.#shell.update();
  }

  async #found() {
    const shell = this.#shell;
    if (!(await confirmFounding(shell))) return;
    const place = shell.atDesk ? shell.map.getCenter() : await shell.locate();
    shell.map.fire("follow");
    if (place) await shell.move("found", place);
  }

  async #abandon() {
    const sure = await ask({
      title: gettext("Abandon your trail?"),
      text: gettext("It disappears and captures nothing. Your land stays."),
      yes: gettext("Abandon"),
    });
    if (!sure || !(await this.#shell.move("abandon"))) return;
    this.footing.forget();
    this.outlook.forget();
  }
}
