import { action } from "../actions.js";
import { get, post } from "../api.js";
import { gauge } from "../figures.js";
import { card, empty, entries, entry, live, quotes, soft, tag, words } from "../pieces.js";
import { agoInDays, capital, count, dotted } from "../words.js";

const AMENDS_FROM_MOMENTUM = 0.4;
const TONES = { active: "doubt", integrated: "good", blocked: "bad" };
const ABOUT =
  "Habits that Potato has noticed in its own replies. One whose momentum passes the mark may become part of its soul. " +
  "Acknowledge it, and it shapes nothing more.";

export default {
  name: "biases",
  title: "Biases",
  key: "B",
  open: (signal) => card("Bias Log", ABOUT, live(signal, draw)),
};

async function draw() {
  const { biases } = await get("biases");
  return entries(
    biases,
    row,
    empty("It has noticed no bias yet.", "About once an hour, Potato looks over what it has said."),
  );
}

function row({
  id,
  description,
  status,
  category,
  detections,
  strength,
  momentum,
  evidence,
  last_seen_days_ago: days,
}) {
  const seen = dotted(capital(category), `noticed ${count(detections, "time")}, last ${agoInDays(days)}`);
  const content = [
    words(description),
    soft(tag(status, TONES[status]), " ", seen),
    gauge("Strength", strength, { tone: "plain" }),
    momentum !== null && gauge("Momentum", momentum, { mark: AMENDS_FROM_MOMENTUM }),
    quotes(
      "What it said",
      evidence.map(({ quote }) => quote),
    ),
  ];
  const acknowledge = () =>
    post(`biases/${id}/acknowledge`).then(() => "Acknowledged. It shapes no reply now.");
  return entry(id, content, status === "active" && action("Acknowledge", acknowledge));
}
