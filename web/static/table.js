import { follow } from "./live.js";

follow(document.querySelector("[data-live]").dataset.live);
