// The sheet of team codes.

import { byId } from "../dom.js";

byId("print").onclick = () => print();
