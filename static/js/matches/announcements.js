// What a player must not miss, even with the phone in a pocket: the start, a pause, the end and the organiser's words.

import { byId } from "../dom.js";
import { say, withdraw } from "../play/notices.js";
import { whenChanged } from "./field.js";

function alarm(pattern) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

export function announce(shell, match) {
  match.on("phase", (phase, before) => {
    if (!before || phase === "lobby" || phase === "countdown") return;
    alarm(phase === "running" ? 400 : [400, 150, 400, 150, 400]);
    if (phase === "running") say(gettext("Go! The clock is running."), { tone: "success", symbol: "play", topic: "clock" });
    else {
      withdraw("clock");
      byId("pocket").close();
    }
    shell.loadMe();
  });

  whenChanged(match, ({ message }) => message, ({ message }) => {
    if (!message?.text) return withdraw("message");
    byId("pocket").close();
    alarm([200, 100, 200]);
    say(message.text, { symbol: "bell", stays: true, topic: "message", aside: gettext("From the organiser") });
  });
}
