// The connections page follows a check, and the outings that it brought, until they are played.

const POLL_MS = 2000;

async function follow() {
  const html = await fetch("/connections").then((response) => response.ok && response.text()).catch(() => null);
  if (html) {
    const fresh = new DOMParser().parseFromString(html, "text/html");
    for (const id of ["state", "arrivals"]) {
      const [shown, part] = [document, fresh].map((page) => page.getElementById(id));
      if (!shown || !part || shown.isEqualNode(part)) continue;
      // The element itself stays, so that a screen reader hears of the change.
      shown.hidden = part.hidden;
      shown.toggleAttribute("data-busy", part.hasAttribute("data-busy"));
      shown.replaceChildren(...part.childNodes);
    }
    if (fresh.querySelector("#change[open]")) document.getElementById("change")?.setAttribute("open", "");
  }
  followSoon();
}

function followSoon() {
  if (document.querySelector("[data-busy]")) setTimeout(follow, POLL_MS);
}

followSoon();
