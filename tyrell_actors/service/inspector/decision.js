// A decision: the options as weighted bars, then those ruled out and why.

import { h } from "./dom.js";
import { Feed, changed, withNames } from "./feeds.js";
import { route } from "./route.js";
import { call } from "./service.js";
import { bar, current, fed, note, personLink } from "./widgets.js";
import { number, obstacle, placeName, spaced, time } from "./words.js";
import { act, clock, input } from "./world.js";

const FIRST_OPTIONS = 5;
const FIRST_PLACES = 3;

// What the user has asked for, which holds until they look at someone else.
let asked = {};
const wishes = () => (asked.person === route().person ? asked : {});

function ask(changes) {
  asked = { ...wishes(), ...changes, person: route().person };
  changed();
}

const decisions = new Feed({
  every: 500,
  subject: () => (route().person && !route().tab && clock.data ? route().person : null),
  async load(id, before) {
    // The earlier ones are fetched again only when the latest changes.
    const latest = await call("why", { id });
    const stamp = JSON.stringify(latest);
    if (before?.stamp === stamp) return before;
    return { ...(await withNames({ kept: await call("palantir.history", { id }) })), stamp };
  },
});

export const decisionView = () => fed(decisions, keptDecisions);

function keptDecisions({ kept, names, stamp }) {
  if (!kept.length) return note("No decision has been recorded yet.");
  const { at, relived } = wishes();
  const chosen = kept.findLast((decision) => decision.time === at) ?? kept.at(-1);
  const decision = relived?.stamp === stamp && !chosen.full ? relived : { chosen, names };
  const chip = (one) => {
    const onclick = () => ask({ at: one === kept.at(-1) ? null : one.time });
    const title = one.picked ? spaced(one.picked.id) : one.reason;
    return h("button", { onclick, title, ...current(one === chosen) }, time(one.time));
  };
  return [
    h("nav.chips", { "aria-label": "Decisions" }, kept.toReversed().map(chip)),
    options(decision.chosen, decision.names),
    decision.chosen.full
      ? ruledOut(decision.chosen, decision.names)
      : finalistsOnly(chosen.who, stamp),
  ];
}

const isSame = (a, b) =>
  ["id", "place", "target", "layer"].every((field) => a[field] === b?.[field]);

function options({ who, candidates, picked }, names) {
  const open = candidates.filter((candidate) => !candidate.blocked);
  if (!open.length) return note("There was nothing to do.");
  const heaviest = Math.max(...open.map((candidate) => candidate.weight)) || 1;
  const shown = open.filter(
    (one, index) => wishes().all || index < FIRST_OPTIONS || isSame(one, picked),
  );
  const option = (candidate) => {
    const { id, place, target, layer, rank, weight, parts } = candidate;
    const isPicked = isSame(candidate, picked);
    const order = () => input("direct", { person: who, do: id, at: place ?? [], target });
    return h(
      "li.option",
      { class: isPicked ? "picked" : rank < picked?.rank && "outranked" },
      h(
        "div.line",
        null,
        h("span.what", null, h("b", null, spaced(id)), circumstances([candidate], names)),
        !isPicked &&
          h(
            "button.plain.order",
            { onclick: order, title: "Direct them to do this now" },
            "Do this",
          ),
        isPicked && h("span.tag.strong", null, "chosen"),
        h(
          "span.tag",
          { title: "A higher rank wins, whatever the weights" },
          `${layer} · rank ${rank}`,
        ),
      ),
      h("div.line", null, bar(weight / heaviest), h("span.number", null, number(weight))),
      h("div.factors", null, parts.map(factor)),
    );
  };
  const more = h(
    "button.plain",
    { onclick: () => ask({ all: true }) },
    `Show all ${open.length} options`,
  );
  return [
    h("ol.options", { "aria-label": "Options" }, shown.map(option)),
    shown.length < open.length && more,
  ];
}

function factor([name, value], index) {
  const tone = index > 0 && (value > 1 ? "raises" : "lowers");
  return [
    index > 0 && " × ",
    h("span", { class: tone }, `${name} ${Number(value.toPrecision(3))}`),
  ];
}

// " with Ann at the quay", for one option or for several of the same action.
function circumstances(candidates, names) {
  const phrase = (word, field, show) => {
    const ids = [...new Set(candidates.map((candidate) => candidate[field]).filter(Boolean))];
    const first = ids
      .slice(0, FIRST_PLACES)
      .map((id, index) => [index ? ", " : ` ${word} `, show(id)]);
    return [first, ids.length > FIRST_PLACES && ` and ${ids.length - FIRST_PLACES} more`];
  };
  return h(
    "span.soft",
    null,
    phrase("with", "target", (id) => personLink(id, names)),
    phrase("at", "place", (id) => h("bdi", null, placeName(id, names))),
  );
}

function ruledOut({ candidates }, names) {
  const groups = new Map();
  for (const candidate of candidates.filter(({ blocked }) => blocked)) {
    const key = JSON.stringify([candidate.id, candidate.blocked, culprit(candidate)]);
    groups.set(key, [...(groups.get(key) ?? []), candidate]);
  }
  const item = (group) => {
    const [first] = group;
    return h(
      "li",
      null,
      h("span.what", null, h("b", null, spaced(first.id)), circumstances(group, names)),
      h(
        "span.why",
        null,
        obstacle(first.blocked),
        culprit(first) && [" ", h("code", null, culprit(first))],
      ),
    );
  };
  const list = h("ul.ruled-out", { "aria-label": "Ruled out" }, [...groups.values()].map(item));
  return groups.size > 0 && [h("h4", null, "Ruled out"), list];
}

// The condition that failed, or the factor that was 0.
const culprit = ({ detail, parts }) => detail ?? parts.find(([, value]) => value === 0)?.[0];

function finalistsOnly(id, stamp) {
  const relive = async () => {
    const relived = await withNames({ chosen: await call("why", { id, full: true }) });
    if (!relived.chosen?.full)
      throw new Error("That decision is too old to replay. Watch them instead.");
    if (route().person === id) ask({ relived: { ...relived, stamp } });
  };
  return note(
    "Only the finalists were recorded. Watch them to record everything from now on. ",
    h("button.plain", { onclick: () => act(relive) }, "Replay it to see every option"),
  );
}
