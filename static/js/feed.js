// Showing the news marks it as seen. The address keeps what had been seen before, so that Back finds the page as it was.

import { pageData } from "./dom.js";

const address = new URL(location);
address.searchParams.set("seen", pageData("seen"));
history.replaceState(null, "", address);
