// Who is where: the regions, their places, and lists of people.

import { h } from "./dom.js";
import { Feed, withNames } from "./feeds.js";
import { centre, link, offset, route } from "./route.js";
import { call, callAll } from "./service.js";
import { bar, current, fed, moodDot, note, pager, table } from "./widgets.js";
import { activity, count, number, placeName, spaced } from "./words.js";
import { atlas, regionsInView } from "./world.js";

const PAGE = 48;

const spots = new Feed({
  every: 500,
  subject() {
    const { view, search, spot, empty } = route();
    const regions = regionsInView();
    if (view || search || spot || !regions) return null;
    return { regions, empty: Boolean(empty), offset: offset(PAGE), limit: PAGE };
  },
  async load({ regions, ...page }) {
    const calls = regions.map((region) => [region, ["palantir.spots", { region, ...page }]]);
    const pages = await callAll(Object.fromEntries(calls));
    return regions.map((region) => ({ region, ...pages[region] }));
  },
});

const listed = new Feed({
  every: 1000,
  subject() {
    const { view, search, spot } = route();
    const page = { offset: offset(PAGE), limit: PAGE };
    if (view || !atlas.data) return null;
    if (search) return ["palantir.search", { text: search, ...page }];
    return spot ? ["palantir.crowd", { region: regionsInView()[0], spot, ...page }] : null;
  },
  load: async ([method, params]) =>
    withNames({ ...(await call(method, params)), spot: params.spot }),
});

export function regionList() {
  const { regions, people, isSmall } = atlas.data;
  const chosen = route().region ?? (isSmall ? null : regionsInView()[0]);
  const most = regions.reduce((most, region) => Math.max(most, region.people), 1);
  const row = (id, label, total, share) =>
    h(
      "a.region",
      { href: centre({ region: id }), ...current(id === chosen) },
      h("bdi", null, label),
      share === null ? h("span") : bar(share),
      h("span.number", null, number(total)),
    );
  return h(
    "section.regions",
    { "aria-label": "Regions" },
    h("h2", null, "Regions", h("small", null, count(people, "person", "people"))),
    h(
      "div.scroller",
      null,
      isSmall && row(null, "Everywhere", people, null),
      regions.map(({ id, people }) => row(id, spaced(id), people, people / most)),
    ),
  );
}

export function placesView() {
  const { search, spot } = route();
  return search || spot ? fed(listed, peopleList) : fed(spots, regionMaps);
}

export function emptySwitch() {
  const onchange = ({ target }) => location.assign(link({ empty: target.checked, page: null }));
  const box = h("input", { type: "checkbox", checked: Boolean(route().empty), onchange });
  return h("label.switch", null, box, "Empty places");
}

function regionMaps(regions) {
  const section = ({ region, rows }) => [
    h("h3.region-name", null, h("bdi", null, spaced(region))),
    h(
      "div.places",
      null,
      rows.map((spot) => placeCard(region, spot)),
    ),
  ];
  const filled = regions.filter(({ rows }) => rows.length);
  return [
    filled.length ? filled.map(section) : note("Nobody is here."),
    pager(Math.max(...regions.map(({ total }) => total)), PAGE),
  ];
}

function placeCard(region, { id, name, open, people }) {
  const href = centre({ region, spot: id });
  const title = name ?? placeName(id, { places: new Map() });
  const unseen = people.total - people.rows.length;
  return h(
    "article.place",
    { class: (id.startsWith("@") || !people.total) && "faint", "aria-label": title },
    h(
      "header",
      null,
      h("a", { href, title: id }, h("bdi", null, title)),
      !open && h("span.tag", null, "closed"),
      h("span.number", null, number(people.total)),
    ),
    people.rows.map((person) => someone(person, h("small", null, activity(person)))),
    unseen > 0 && h("a.more", { href }, `and ${number(unseen)} more`),
  );
}

function someone({ id, name, mood }, aside) {
  const props = { href: link({ person: id }), title: id, ...current(id === route().person) };
  return h("a.someone", props, moodDot(mood), h("bdi", null, name), aside);
}

function peopleList({ total, rows, spot, names }) {
  const title = spot ? placeName(spot, names) : `“${route().search}”`;
  const cells = (person) => [
    someone(person),
    activity(person),
    person.place && h("bdi", null, placeName(person.place, names)),
    h("a", { href: centre({ region: person.region }) }, spaced(person.region)),
  ];
  const columns = [["Name"], ["Doing"], ["Place"], ["Region"]];
  return h(
    "section.sheet",
    { "aria-label": "People" },
    h("h3", null, h("bdi", null, title), h("small", null, count(total, "person", "people"))),
    total
      ? table(columns, rows.map(cells))
      : note(spot ? "Nobody is here." : "Nobody has such a name or id."),
    pager(total, PAGE),
  );
}
