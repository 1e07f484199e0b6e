// The narrator's account of the regions in view, and of one person.

import { h } from "./dom.js";
import { Feed } from "./feeds.js";
import { link } from "./route.js";
import { call } from "./service.js";
import { fed, note } from "./widgets.js";
import { regionsInView, when } from "./world.js";

const NOTABLE = 0.7;

/** `subject()` gives the params of `palantir.story`. */
export const storyFeed = (subject) =>
  new Feed({ every: 2000, subject, load: (params) => call("palantir.story", params) });

const story = storyFeed(() => regionsInView() && { regions: regionsInView(), limit: 20 });

export function storySoFar() {
  const told = h("div.scroller", null, fed(story, beatList));
  return h("section.story", { "aria-label": "Story" }, h("h2", null, "The story so far"), told);
}

/** The latest first. */
export function beatList(beats) {
  if (!beats.length) return note("Nothing worth telling is in the recent log.");
  const item = ({ time, who, score, text }) =>
    h(
      "li",
      { class: score >= NOTABLE && "notable" },
      h("time", null, when(time)),
      h("a", { href: who.length > 0 && link({ person: who[0] }) }, text),
    );
  return h("ol.beats", null, beats.toReversed().map(item));
}
