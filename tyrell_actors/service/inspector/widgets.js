// Pieces that several parts of the page share.

import { h } from "./dom.js";
import { isAboutTheLine } from "./feeds.js";
import { link, offset, route } from "./route.js";
import { number } from "./words.js";

export const note = (...words) => h("p.note", null, words);
export const current = (is) => ({ "aria-current": is ? "true" : null });
export const bar = (share) => h("span.bar", { "--share": Math.min(1, Math.max(0, share)) });

export function personLink(id, names) {
  const name = h("bdi", null, names.people.get(id) ?? id);
  return names.people.has(id) ? h("a", { href: link({ person: id }), title: id }, name) : name;
}

export function moodDot(mood) {
  if (mood == null) return h("span.dot");
  return h("span.dot.felt", { "--mood": mood, title: `Mood ${number(mood)}` });
}

/** `links` is [label, href, whether it is the current one] for each tab. */
export function tabs(label, links) {
  const tab = ([text, href, is]) => h("a", { href, ...current(is) }, text);
  return h("nav.tabs", { "aria-label": label }, links.map(tab));
}

/** A feed's data as `view` shows it, or else what is the matter. */
export function fed(feed, view) {
  if (feed.isCurrent && feed.data) return view(feed.data);
  if (!feed.isCurrent || isAboutTheLine(feed.error)) return h("p.note.loading", null, "Loading…");
  return h("p.problem", { role: "alert" }, feed.error.message);
}

export function pager(total, size) {
  const first = offset(size);
  if (total <= size && !route().page) return null;
  const page = Math.min(first / size, Math.ceil(total / size));
  const turn = (label, to, can) => h("a.button", { href: can && link({ page: to }) }, label);
  const shown =
    first < total ? `${number(first + 1)}–${number(Math.min(total, first + size))}` : "None";
  return h(
    "nav.pager",
    { "aria-label": "Pages" },
    turn("Previous", Math.max(0, page - 1), first > 0),
    h("span", null, `${shown} of ${number(total)}`),
    turn("Next", page + 1, first + size < total),
  );
}

/** `columns` is [heading, whether it holds numbers] for each. */
export function table(columns, rows) {
  const aligned = (index) => ({ class: columns[index][1] && "number" });
  const heads = columns.map(([heading], index) => h("th", aligned(index), heading));
  const line = (cells) =>
    h(
      "tr",
      null,
      cells.map((cell, index) => h("td", aligned(index), cell)),
    );
  const body = h("tbody", null, rows.map(line));
  return h("div.scroller", null, h("table", null, h("thead", null, h("tr", null, heads)), body));
}
