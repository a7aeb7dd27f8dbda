import { chat } from "./chat.js";
import { day } from "./day.js";
import { devices } from "./devices.js";

export default { name: "home", title: "Home", open: (signal) => [chat(), day(signal), devices] };
