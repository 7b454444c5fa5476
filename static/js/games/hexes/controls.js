// What the player can do in the hex game.

import { icon } from "../../dom.js";
import { distance, fill } from "../../format.js";
import { confirmMove, coolDown } from "../../play/consent.js";
import { Guide, Pin } from "../../play/markers.js";
import { ask, say } from "../../play/notices.js";
import { enterPocket } from "../../play/screen.js";
import { hintOf, isShutOut, needsBase, statusOf } from "./advice.js";
import { Desk } from "./desk.js";
import { Footing } from "./footing.js";
import { diskOutline } from "./grid.js";
import { Lesson } from "./lesson.js";
import { Outlook } from "./outlook.js";

// The server closes a loop whose ends are this near, or nearer than a tenth of its length and the longest bridge.
const BRIDGE_M = 300;
const LONGEST_BRIDGE_M = 1000;
// Start and Finish take each other's place, and a double tap must not press both.
const DOUBLE_TAP_MS = 700;

export class Controls {
  #shell;
  #aiming = false;
  #justPressed = false;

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
    if (on === "land" || !(atDesk || walk.active)) this.outlook.forget();
    const lesson = this.lesson.update(on);
    this.guide.pointTo(lesson ? null : this.#goal(away));
    this.aim.moveTo(me?.aim);
    map.getContainer().classList.toggle("choosing", this.#aiming || (atDesk && me?.cells === 0));
    const status = this.#aiming ? { text: gettext("Tap the part that your next inner capture should take.") } : statusOf(this.#shell, this.footing);
    return { status, hint: hintOf(this.#shell, this.footing, this.outlook.latest), actions: this.#actions(), lesson };
  }

  menu() {
    const { me, world, atDesk, walk } = this.#shell;
    return [
      !needsBase(this.#shell) && { label: gettext("Found a base"), icon: "flag", run: () => this.#found() },
      me.trail_cells > 0 && { label: gettext("Abandon my trail"), icon: "undo", run: () => this.#abandon() },
      atDesk && { label: gettext("Show the lesson"), icon: "hexes", run: () => this.lesson.restart() },
      world.practice && !walk.active && { label: gettext("Practise with GPS"), icon: "locate", run: () => this.#goOutside() },
    ];
  }

  startUnlessOut() {
    if (!this.#shell.walk.active) this.#start();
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

  /** Where the arrow points: home on a trail, back to a trail that was left, and else to the outing's start. */
  #goal(away) {
    const { me, walk, world, atDesk, position } = this.#shell;
    const { on, wasLaying } = this.footing;
    if (away && on === "off" && me.trail_end) return me.trail_end;
    const homeward = on ? on === "trail" || (away && (atDesk || world.rules.stake === "off")) : walk.active && wasLaying;
    if (homeward) return this.outlook.latest?.nearest ?? (atDesk ? null : me.home);
    const start = walk.active && on !== "land" && position && walk.track.start;
    return start && start.distanceTo(position) > BRIDGE_M ? start : null;
  }

  #actions() {
    const { me, atDesk, walk, world } = this.#shell;
    const found = me && !coolDown(me) && { label: gettext("Found a base"), icon: "flag", run: () => this.#found() };
    const finish = { label: gettext("Finish"), icon: "stop", primary: true, disabled: this.#justPressed, run: () => this.#finish() };
    if (needsBase(this.#shell) && found) return [{ ...found, primary: true }, walk.active && { ...finish, primary: false }];
    const aim = world.rules.inner === "choice" && me?.cells > 0 && {
      label: this.#aiming ? gettext("Cancel") : gettext("Aim"),
      icon: this.#aiming ? "close" : "aim",
      run: () => this.#setAiming(!this.#aiming),
    };
    if (atDesk && !walk.active) return [aim];
    if (walk.active) return [finish, { label: gettext("Pocket"), icon: "moon", run: enterPocket }, aim, isShutOut(this.#shell, this.footing) && found];
    const outings = me?.cells > 0 && { label: gettext("My outings"), icon: "chart", run: () => location.assign("/outings/") };
    return [{ label: gettext("Start"), icon: "play", primary: true, disabled: this.#justPressed, run: () => this.#start() }, aim || outings];
  }

  #start() {
    this.#shell.map.fire("follow");
    this.#shell.walk.start({ finishScreen: true });
    this.#ignoreSecondTap();
  }

  #ignoreSecondTap() {
    this.#justPressed = true;
    setTimeout(() => {
      this.#justPressed = false;
      this.#shell.update();
    }, DOUBLE_TAP_MS);
  }

  /** A Finish in mid-loop would cost all that the loop encloses, so that one is asked about. */
  async #finish() {
    const { walk, world, doorsteps } = this.#shell;
    const { start, end, metres } = walk.track;
    const gap = start?.distanceTo(end) ?? 0;
    const bridged = gap <= Math.max(BRIDGE_M, Math.min(metres / 10, LONGEST_BRIDGE_M)) || (doorsteps.at(start) && doorsteps.at(start) === doorsteps.at(end));
    const open = !bridged && world.rules.stake !== "off" && this.footing.on !== "land";
    const sure = !open || (await ask({
      title: gettext("Finish here?"),
      text: fill(gettext("You are %(distance)s from your start. That is too far to close the loop for you."), { distance: distance(gap) }),
      yes: gettext("Finish here"),
    }));
    if (!sure) return;
    walk.stop();
    this.#ignoreSecondTap();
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
    const { me, atDesk, map, world } = shell;
    const wait = coolDown(me);
    if (wait) return say(wait, { tone: "warning" });
    const place = atDesk ? map.getCenter() : await shell.locate();
    map.fire("follow");
    if (!place) return;
    const { resolution, home_radius: radius, stake } = world.rules;
    const purpose = stake !== "off" && {
      icon: "flag",
      title: gettext("A base is for taking a rival's ground."),
      text: gettext("It gives you land to leave from, even inside theirs. Free ground needs none."),
    };
    if (await confirmMove(shell, "found", place, { outline: diskOutline(place, resolution, radius), purpose })) await shell.move("found", place);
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
