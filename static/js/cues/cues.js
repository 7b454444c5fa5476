// When a runner who cannot look should be told something. Pure: the time and the state come in, and cues go out.

export const SILENCE_MS = 45_000;
export const REPEAT_MS = 60_000;
const MOST_ALARMS = 3;
// A run along a border, or beside a trail, must not be told of at every step.
const OFF_LAND_MS = 6000;
const AGAIN_MS = 120_000;
const AWAY_M = 300;
const BACK_M = 50;

/** One for each walk. */
export class Cues {
  #units = null;
  #alarms = 0;
  #alarmAt = 0;
  #onLandAt = null;
  #leftAt = -Infinity;
  #rivalAt = -Infinity;
  #away = false;

  /**
   * The names of the cues that are due, the most urgent first. `fixAt` is when a usable position last came, and
   * `blocked` says that none can count. `units` are whole kilometres or miles. `onLand` is null if the map cannot tell.
   */
  due({ now, fixAt, blocked, units, onLand, rivalNear, fromStartM }) {
    return [
      this.#recording(now, blocked || now - fixAt >= SILENCE_MS),
      this.#rival(now, rivalNear),
      this.#back(fromStartM),
      this.#land(now, onLand),
      this.#distance(units),
    ].filter(Boolean);
  }

  #recording(now, stopped) {
    if (!stopped) {
      const alarmed = this.#alarms > 0;
      this.#alarms = 0;
      return alarmed && "resumed";
    }
    if (this.#alarms >= MOST_ALARMS || (this.#alarms && now - this.#alarmAt < REPEAT_MS)) return null;
    this.#alarms++;
    this.#alarmAt = now;
    return "stopped";
  }

  #rival(now, near) {
    if (!near) return null;
    const fresh = now - this.#rivalAt >= AGAIN_MS;
    this.#rivalAt = now;
    return fresh && "rival";
  }

  #back(fromStartM) {
    if (fromStartM > AWAY_M) this.#away = true;
    if (!this.#away || fromStartM === null || fromStartM > BACK_M) return null;
    this.#away = false;
    return "back";
  }

  #land(now, onLand) {
    if (onLand) this.#onLandAt = now;
    if (onLand !== false || this.#onLandAt === null || now - this.#onLandAt < OFF_LAND_MS) return null;
    this.#onLandAt = null;
    if (now - this.#leftAt < AGAIN_MS) return null;
    this.#leftAt = now;
    return "left";
  }

  /** A walk that goes on after a reload has been told of its distance already. */
  #distance(units) {
    const further = this.#units !== null && units > this.#units;
    this.#units = units;
    return further && "distance";
  }
}

const NEWS = { captured: "loop", trail_cut: "cut", draft_cut: "cut", cut_rival: "struck" };

/** The cue for an item of news, unless it is of another kind or too old to act on. */
export const cueFor = ({ kind, time }, now) => (now - +new Date(time) < AGAIN_MS && NEWS[kind]) || null;
