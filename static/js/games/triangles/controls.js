// What the player can do in the triangle game: the next move, wherever they stand or have tapped.

import { fill } from "../../format.js";
import { confirmMove, coolDown } from "../../play/consent.js";
import { Guide, nearView } from "../../play/markers.js";
import { withdraw } from "../../play/notices.js";
import { enterPocket } from "../../play/screen.js";
import { Lesson } from "./lesson.js";
import { Preview } from "./preview.js";
import { placesOf } from "./shapes.js";
import { Sketch } from "./sketch.js";
import { advice, buttonFor } from "./words.js";

const MOVES = ["p1", "p2", "p3", "close"];
const STRIDE_PX = 16;
const SAME_SPOT_PX = 10;

export class Controls {
  #shell;
  #playing = false;

  constructor(shell) {
    this.#shell = shell;
    this.preview = new Preview(shell);
    this.sketch = new Sketch(shell.map);
    this.guide = new Guide(shell);
    this.lesson = new Lesson(shell);
    if (shell.username && !shell.world.practice) this.#locateIfAllowed();
    // A phone that was locked still has the position from before, and a point must not be set there.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden || !shell.locator.running) return;
      shell.locator.stop();
      shell.locator.start();
    });
  }

  get #move() {
    const { draft, triangles } = this.#shell.me;
    return triangles || draft.length ? MOVES[draft.length] : "found";
  }

  /** Where the next move would be made. At a desk nobody has to walk back to P1. */
  get #place() {
    const { me, atDesk, position, locator, map } = this.#shell;
    if (!atDesk) return locator.problem ? null : locator.fix;
    return this.#move === "close" ? me.draft[0] : (position ?? me.draft.at(-1) ?? me.home ?? map.getCenter());
  }

  dock() {
    const { me, atDesk, locator } = this.#shell;
    if (!me) return {};
    const { draft } = me;
    const [move, place] = [this.#move, this.#place];
    const verdict = this.preview.at(place);
    const { status, hint, blocked } = advice({ move, place, verdict, draft, atDesk });
    const { points = [], refusal, blockers, cuts } = verdict?.next ?? {};
    const shape = move === "found" ? placesOf(points) : move === "close" || !place ? draft : [...draft, place];
    this.sketch.show({ draft, shape, blocked, ...((blocked || !refusal) && { blockers, cuts }) });
    const goal = { not_own_land: verdict?.nearest, too_far: draft[0] }[refusal?.reason];
    this.guide.pointTo(goal ?? null);
    const wait = move === "found" && coolDown(me);
    return { status: (wait && { text: wait }) || (!atDesk && locator.problem) || status, hint, actions: this.#actions(move), lesson: this.lesson.update(blocked) };
  }

  menu() {
    const { me, world, atDesk, walk } = this.#shell;
    return [
      me.triangles > 0 && { label: gettext("Found a new base"), icon: "flag", run: () => this.#play("found") },
      me.draft.length > 1 && { label: gettext("Cancel the whole draft"), icon: "undo", run: () => this.#cancel(1) },
      walk.active && { label: gettext("Pocket"), icon: "moon", run: enterPocket },
      atDesk && { label: gettext("Show the lesson"), icon: "triangles", run: () => this.lesson.restart() },
      atDesk && { label: gettext("Practise with GPS"), icon: "locate", run: () => this.#goOutside() },
      !atDesk && this.#shell.locator.running && {
        label: world.practice ? gettext("Practise by tapping") : gettext("Stop using my position"),
        icon: "stop",
        run: () => walk.stop(),
      },
    ];
  }

  /** A first tap previews the move, and a second on the same spot makes it. */
  tap(place) {
    const { atDesk, position, map } = this.#shell;
    if (!atDesk) return false;
    const pixel = (one) => map.project(nearView(map, one));
    if (position && pixel(position).distanceTo(pixel(place)) < SAME_SPOT_PX) this.#play(this.#move);
    else this.#shell.steer(place);
    return true;
  }

  /** The map follows, so that Enter, which taps its centre, makes the move. */
  arrow(east, north) {
    const { atDesk, position, map } = this.#shell;
    if (!atDesk) return false;
    const place = map.unproject(map.project(nearView(map, position ?? this.#place)).add([east * STRIDE_PX, -north * STRIDE_PX]));
    this.#shell.steer(place);
    map.panTo(place, { animate: false });
    return true;
  }

  #actions(move) {
    const { me, atDesk, locator } = this.#shell;
    const set = me.draft.length;
    // A point is never set unseen: the first press only finds the player, and the preview follows.
    const next = atDesk || locator.running || move === "found"
      ? { ...buttonFor(move), run: () => this.#play(move) }
      : { label: gettext("Find my position"), icon: "locate", run: () => this.#locate() };
    // Cancel holds its place before there is a point, so that it never appears under a finger that pressed Set.
    const label = fill(gettext("Cancel P%(number)s"), { number: set || 1 });
    return [{ ...next, primary: true }, move !== "found" && { label, icon: "undo", disabled: !set, run: () => this.#cancel(set) }];
  }

  async #play(move) {
    if (this.#playing) return;
    this.#playing = true;
    const shell = this.#shell;
    const place = shell.atDesk ? this.#deskPlace(move) : await this.#locate();
    if (place && (await confirmMove(shell, move, place)) && (await shell.move(move, place))) {
      withdraw("draft_cut");
      if (shell.atDesk) shell.steer(place);
      if (move === "close") this.lesson.pass();
      this.#shareWhileDrafting();
    }
    this.#playing = false;
  }

  #deskPlace(move) {
    const { me, position, map } = this.#shell;
    const inSight = position && map.getBounds().contains(nearView(map, position));
    return move === "found" && me.triangles ? (inSight ? position : map.getCenter()) : this.#place;
  }

  async #cancel(number) {
    if (await this.#shell.move(`cancel_p${number}`, this.#shell.me.draft[0])) this.#shareWhileDrafting();
  }

  /** The way is recorded, and shown to clanmates, only from P1 until the draft ends. A match records it all. */
  #shareWhileDrafting() {
    const { me, walk, locator, world } = this.#shell;
    if (world.match || !locator.running || walk.active === me.draft.length > 0) return;
    if (!walk.active) return walk.start();
    walk.stop();
    locator.start();
  }

  #locate() {
    this.#shell.map.fire("follow");
    return this.#shell.locate();
  }

  async #goOutside() {
    if (!(await this.#locate())) this.#shell.locator.stop();
  }

  async #locateIfAllowed() {
    const permission = await navigator.permissions?.query({ name: "geolocation" });
    if (permission?.state === "granted") this.#shell.locator.start();
  }
}
