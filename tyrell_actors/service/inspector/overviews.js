// What the modules say of the whole world: parties, allegiances, money, secrets and a game's own.

import { rows } from "./data.js";
import { h } from "./dom.js";
import { Feed, withNames } from "./feeds.js";
import { centre, offset, route } from "./route.js";
import { call } from "./service.js";
import { current, fed, note, pager } from "./widgets.js";
import { spaced } from "./words.js";
import { atlas } from "./world.js";

const PAGE = 50;
const COLUMNS = 7;

const overview = new Feed({
  every: 2000,
  subject: () =>
    route().overview ? { name: route().overview, offset: offset(PAGE), limit: PAGE } : null,
  load: async (params) => withNames(await call("palantir.overview", params)),
});

// A docstring puts names in backticks.
const described = (text) =>
  text.split("`").map((part, i) => (i % 2 ? h("code", null, part) : part));

export function overviewsView() {
  const { overviews } = atlas.data;
  const chosen = route().overview;
  if (!Object.keys(overviews).length) return note("No module that is on offers an overview.");
  const label = (name) => [h("b", null, name.split(".")[0]), " ", spaced(name.split(".")[1] ?? "")];
  const chip = ([name, about]) => {
    const href = centre({ view: "modules", overview: name });
    return h("a.button", { href, title: about, ...current(name === chosen) }, label(name));
  };
  const sheet = ({ total, rows: list, names }) => [
    total ? rows(list, names, COLUMNS) : note("There are none."),
    pager(total, PAGE),
  ];
  return [
    h("nav.chips", { "aria-label": "Overviews" }, Object.entries(overviews).map(chip)),
    chosen
      ? h(
          "section.sheet",
          { "aria-label": "Overview" },
          h("h3", null, label(chosen)),
          Object.hasOwn(overviews, chosen) && note(described(overviews[chosen])),
          fed(overview, sheet),
        )
      : note("Pick one to see what that module knows of the whole world."),
  ];
}
