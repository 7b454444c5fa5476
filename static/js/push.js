// The switch for notifications. It is on when this browser has a subscription that the server has too.

import { Refusal, call, get, post } from "./api.js";
import { byId, setText } from "./dom.js";

const ROUTE = "/api/v1/push";
const toggle = byId("push");
const tell = (sentence) => setText(byId("push-state"), sentence);

let manager, publicKey, known;
let busy = false;

function show(fault) {
  const blocked = Notification.permission === "denied";
  toggle.checked = Boolean(known);
  if (blocked) tell(gettext("Your browser blocks notifications from this site. Allow them in its settings, then try again."));
  else tell(fault ?? (known ? gettext("Notifications are on.") : gettext("Notifications are off.")));
}

const keyOf = (subscription) =>
  btoa(String.fromCharCode(...new Uint8Array(subscription.options.applicationServerKey))).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

async function switchOn() {
  // Safari asks only as the direct result of a tap, so nothing may be awaited before this.
  if ((await Notification.requestPermission()) !== "granted") return;
  // One that is left over is another player's, or was made for a key that the server no longer has.
  await (await manager.getSubscription())?.unsubscribe();
  const subscription = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: publicKey });
  known = await post(ROUTE, subscription.toJSON());
}

async function switchOff() {
  await call("DELETE", `${ROUTE}/${known.id}`).catch((refusal) => {
    if (refusal.status !== 404) throw refusal;
  });
  known = null;
  await (await manager.getSubscription())?.unsubscribe();
}

async function flip() {
  busy = true;
  tell(gettext("One moment…"));
  try {
    await (known ? switchOff() : switchOn());
    show();
  } catch (error) {
    show(error instanceof Refusal ? error.message : gettext("Your browser could not reach its push service. Try again later."));
  }
  busy = false;
}

async function start() {
  const registration = await navigator.serviceWorker?.register("/sw.js").catch(() => null);
  if (!registration) return tell(gettext("Notifications need HTTPS with a trusted certificate, and a window that is not private."));
  manager = (await navigator.serviceWorker.ready).pushManager;
  if (!manager) return tell(gettext("This browser has no notifications. On an iPhone, add the game to the Home Screen and open it from there."));
  const [server, own] = await Promise.all([get(ROUTE), manager.getSubscription()]);
  publicKey = server.public_key;
  known = own && keyOf(own) === publicKey && server.subscriptions.find(({ endpoint }) => endpoint === own.endpoint);
  // Disabling it meanwhile would lose the keyboard's focus.
  toggle.onclick = (event) => (busy ? event.preventDefault() : void flip());
  toggle.disabled = false;
  show();
}

start().catch((error) => tell(error.message));
