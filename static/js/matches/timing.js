// Where a match's clock stands at a moment. Times are milliseconds by the server's clock.

/** "lobby", "countdown", "running", "paused" or "finished". It moves on by itself, so a phone out of reach stops in time. */
export function phaseAt(match, now) {
  if (match.state === "finished") return "finished";
  if (match.paused) return "paused";
  if (!match.starts_at) return "lobby";
  if (match.state === "lobby" && now < Date.parse(match.starts_at)) return "countdown";
  return now < Date.parse(match.ends_at) ? "running" : "finished";
}

/** The whole seconds that the clock shows: until the start in a countdown, and else of play left. */
export function secondsAt(match, now) {
  const until = (time) => (Date.parse(time) - now) / 1000;
  const seconds = {
    lobby: match.minutes * 60,
    countdown: until(match.starts_at),
    running: until(match.ends_at),
    paused: match.seconds_left,
    finished: 0,
  }[phaseAt(match, now)];
  return Math.ceil(seconds);
}

/** "4:07" or "1:04:07" */
export function digits(seconds) {
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}:${two(seconds)}` : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}
