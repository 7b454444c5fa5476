// Calls to the server's JSON routes, as the player who is logged in.

/** A call that failed. `message` is a sentence for the player; `status` is 0 when the server was not reached. */
export class Refusal extends Error {
  constructor(status, reason, message) {
    super(message);
    this.status = status;
    this.reason = reason;
  }
}

/** Resolves to the answer's JSON (null if it has none), or throws a Refusal. `body` is an object or FormData. */
export async function call(method, url, body) {
  const headers = { Accept: "application/json", "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content };
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(url, { method, headers, body }).catch(() => {
    throw new Refusal(0, "offline", gettext("The server cannot be reached. Check your connection."));
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  const message = answer?.message ?? gettext("The server could not do that. Try again in a moment.");
  throw new Refusal(response.status, answer?.reason ?? "failed", message);
}

export const get = (url, query) => call("GET", query ? `${url}?${new URLSearchParams(query)}` : url);
export const post = (url, body) => call("POST", url, body);
