// Home's Start opens the map and starts the outing there. A note in the tab says so: an address would let
// any link from elsewhere start recording.

import { byId } from "./dom.js";
import { install } from "./install.js";

byId("start")?.addEventListener("click", () => sessionStorage.setItem("jintori:start", byId("start").getAttribute("href")));
install();
