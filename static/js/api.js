// Calls to the server's JSON routes, as the player who is logged in.

/** A call that failed. `message` is a sentence for the player; `status` is 0 when the server was not reached. */
export class Refusal extends Error {
  constructor(status, reason, message) {
    super(message);
    this.status = status;
    this.reason = reason;
  }
}

export const unreachable = () => new Refusal(0, "offline", gettext("The server cannot be reached. Check your connection."));

/**
 * Resolves to the answer's JSON (null if it has none), or throws a Refusal. `body` is an object or FormData.
 * `patience` is how many milliseconds the call may take, for a route that answers with JSON: a weak signal hangs rather than fails.
 */
export async function call(method, url, body, { patience } = {}) {
  const headers = { Accept: "application/json" };
  // The admin's pages only read, and have no token.
  if (method !== "GET") headers["X-CSRFToken"] = document.querySelector("meta[name=csrf-token]").content;
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const signal = patience && AbortSignal.timeout(patience);
  const response = await fetch(url, { method, headers, body, signal }).catch(() => {
    throw unreachable();
  });
  const answer = await response.json().catch(({ name }) => {
    if (name !== "SyntaxError") throw unreachable(); // It broke off.
    return null;
  });
  // The login page of a public Wi-Fi is no acknowledgement.
  if (response.ok && answer === null && patience) throw unreachable();
  if (response.ok) return answer;
  const message = answer?.message ?? gettext("The server could not do that. Try again in a moment.");
  throw new Refusal(response.status, answer?.reason ?? "failed", message);
}

export const get = (url, query, options) => call("GET", query ? `${url}?${new URLSearchParams(query)}` : url, undefined, options);
export const post = (url, body, options) => call("POST", url, body, options);
