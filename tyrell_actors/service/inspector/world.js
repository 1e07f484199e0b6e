// What every part of the page knows of the world, and the way to change it.

import { Feed, changed, refresh } from "./feeds.js";
import { route } from "./route.js";
import { call, callAll, isStalled, storedToken } from "./service.js";
import { day, moment, time } from "./words.js";

const SMALL = { people: 300, regions: 12 };
const naturally = new Intl.Collator("en", { numeric: true });

export const clock = new Feed({
  every: 250,
  longestRest: 1000,
  subject: storedToken,
  load: () =>
    callAll({ now: ["now"], speed: ["speed"], span: ["esper.span"], marks: ["esper.marks"] }),
});

export const atlas = new Feed({
  every: 1000,
  subject: storedToken,
  async load() {
    const asked = callAll({ regions: ["regions"], outline: ["palantir.outline"] });
    const [{ regions, outline }, stalled] = await Promise.all([asked, isStalled()]);
    regions.sort((a, b) => naturally.compare(a.id, b.id));
    const people = regions.reduce((sum, region) => sum + region.people, 0);
    const isSmall = people <= SMALL.people && regions.length <= SMALL.regions;
    return { regions, people, isSmall, stalled, ...outline };
  },
});

/** The region chosen. With none, a small world shows them all, and a large one its first. */
export function regionsInView() {
  if (!atlas.data) return null;
  const { regions, isSmall } = atlas.data;
  if (route().region) return [route().region];
  if (isSmall) return regions.map((region) => region.id);
  return [(regions.find((region) => region.people) ?? regions[0]).id];
}

/** A time, with its day unless that is today. */
export const when = (minutes) => (day(minutes) === day(clock.data.now) ? time : moment)(minutes);

/** Why the last change failed, until it is dismissed or another succeeds. */
export let refusal = null;

export function dismiss() {
  refusal = null;
  changed();
}

/** Runs some calls that change things, and reports a failure. They are never sent twice. */
export async function act(calls) {
  try {
    await calls();
    refusal = null;
  } catch (error) {
    refusal = error.message || "The token was refused.";
  }
  refresh();
}

/** The input that waits for the user's word, as {time, latest, make}. */
export let branching = null;

/** An input. In the past it drops the recorded future, so there the clock stops to ask first. */
export function input(method, params) {
  const make = () => call(method, params);
  return act(async () => {
    const { now, span } = await callAll({ now: ["now"], span: ["esper.span"] });
    if (now >= span[1]) return make();
    const { time } = await callAll({ pause: ["speed", [0]], time: ["now"] });
    branching = { time, latest: span[1], make };
  });
}

export function answerBranching(yes) {
  if (yes) act(branching.make);
  branching = null;
  changed();
}
