// For a page that only needs its regions kept up to date.
import { follow } from "./live.js";

follow(document.querySelector("[data-live]").dataset.live);
