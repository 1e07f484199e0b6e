// One person: where they are, their needs and mood, and then their decision, mind or day.

import { fields, isBlank } from "./data.js";
import { decisionView } from "./decision.js";
import { h } from "./dom.js";
import { Feed, changed, withNames } from "./feeds.js";
import { centre, link, route } from "./route.js";
import { call, callAll } from "./service.js";
import { beatList, storyFeed } from "./story.js";
import { bar, fed, moodDot, note, personLink, tabs } from "./widgets.js";
import { number, placeName, spaced, time } from "./words.js";
import { act, atlas, clock, input } from "./world.js";

const portrait = new Feed({
  every: 400,
  subject: () => (clock.data && route().person) || null,
  async load(id) {
    const { inspected, sighting, watched } = await callAll({
      inspected: ["palantir.inspect", { id }],
      sighting: ["palantir.sighting", { id }],
      watched: ["palantir.watched"],
    });
    const shown = { ...inspected, decision: null, region: sighting.region };
    return withNames({ ...shown, isWatched: watched.includes(id) });
  },
});

const theirStory = storyFeed(() => {
  if (route().tab !== "story" || !portrait.isCurrent || !portrait.data || !atlas.data) return null;
  const { regions, isSmall } = atlas.data;
  const ids = isSmall ? regions.map((region) => region.id) : [portrait.data.region];
  return { regions: ids, who: route().person, limit: 40 };
});

/** The need whose slider is being dragged, with the level that it has reached. */
let dragged = null;

export function personPanel() {
  const { person } = route();
  const invitation = h(
    "div.invitation",
    null,
    note("Pick someone to see what they need, feel and choose."),
  );
  return h(
    "aside.person",
    { "aria-label": "Person", key: person },
    person ? fed(portrait, profile) : invitation,
  );
}

function profile(data) {
  const { person, mood, emotion, isWatched } = data;
  const { tab } = route();
  const watch = () => act(() => call("palantir.watch", { id: person.id, on: !isWatched }));
  const watching = {
    onclick: watch,
    "aria-pressed": String(isWatched),
    title: "Record every option of their decisions",
  };
  const tabLink = (label, name) => [label, link({ tab: name }), tab === name];
  return [
    h(
      "header",
      null,
      h("h2", null, h("bdi", null, person.name), h("code", null, person.id)),
      emotion && h("span.tag.emotion", null, moodDot(mood), spaced(emotion)),
      h("button", watching, "Watch"),
      h("a.button", { href: link({ person: null, tab: null }), "aria-label": "Close" }, "×"),
    ),
    h("p.doing", null, doingNow(data)),
    h(
      "div.levels",
      null,
      mood !== null && level("mood", "mood", mood, bar(mood)),
      Object.entries(data.needs).map(([need, value]) => needLevel(person, need, value)),
    ),
    tabs("About them", [tabLink("Decision"), tabLink("Mind", "mind"), tabLink("Story", "story")]),
    h(
      "div.scroller",
      { key: tab },
      !tab ? decisionView() : tab === "story" ? fed(theirStory, beatList) : mind(data),
    ),
  ];
}

function doingNow({ person: { status, doing, place }, region, names }) {
  if (status !== "active") return `They are ${status}.`;
  const named = (id) => h("bdi", null, placeName(id, names));
  const at = place && [" at ", h("a", { href: centre({ region, spot: place }) }, named(place))];
  if (!doing) return ["About to decide", at];
  const action =
    doing.action && !doing.action.startsWith("@") && h("b", null, spaced(doing.action));
  if (doing.kind === "walk") {
    return [
      "Walking to ",
      named(doing.place),
      action && [" for ", action],
      `, due at ${time(doing.end)}`,
    ];
  }
  const company = doing.target && [" with ", personLink(doing.target, names)];
  return [action || "Waiting", company, at, ` until ${time(doing.end)}`];
}

function level(tone, label, value, ...gauge) {
  return h(
    "div.level",
    { class: tone },
    h("span.label", null, label),
    h("span.gauge", null, gauge),
    h("span.number", null, value.toFixed(2)),
  );
}

function needLevel(person, need, actual) {
  const value = dragged?.need === need ? dragged.level : actual;
  const urgent = atlas.data?.urgent[need] ?? Infinity;
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.01,
    value: value.toFixed(2),
    disabled: person.status === "gone",
    "aria-label": need,
    title: "Drag to set it",
    oninput({ target }) {
      dragged = { need, level: target.valueAsNumber };
      changed();
    },
    async onchange({ target }) {
      await input("set_need", { id: person.id, need, level: target.valueAsNumber });
      dragged = null;
    },
    onblur: () => (dragged = null),
  });
  const threshold =
    urgent <= 1 && h("span.threshold", { "--share": urgent, title: `Urgent at ${number(urgent)}` });
  return level(value >= urgent && "urgent", spaced(need), value, bar(value), threshold, slider);
}

function mind({ person, modules, names }) {
  const { home, job, leader, tags, traits, values, vars, inventory, directive, data } = person;
  const own = {
    home: home && placeName(home, names),
    job,
    leader,
    tags,
    traits,
    values,
    vars,
    inventory,
    directive,
    data,
  };
  const card = ([name, record]) =>
    !Object.values(record).every(isBlank) &&
    h(
      "section.module",
      { "aria-label": name },
      h("h3", null, spaced(name)),
      fields(record, names, name),
    );
  return [["profile", own], ...Object.entries(modules)].map(card);
}
