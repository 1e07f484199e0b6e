// Shows any JSON that a module gives: records as fields, and lists of records as tables.

import { h } from "./dom.js";
import { changed } from "./feeds.js";
import { personLink, table } from "./widgets.js";
import { number, spaced } from "./words.js";
import { when } from "./world.js";

const FIRST_ROWS = 8;
const NARROW = 5;
const TIMES = new Set(["time", "since", "until", "start", "end"]);
const TITLES = new Set(["label", "name"]);
const unfolded = new Set();

const isRecord = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
const isTable = (value) => Array.isArray(value) && value.length > 0 && value.every(isRecord);

export function isBlank(value) {
  return value == null || value === "" || (typeof value === "object" && !Object.keys(value).length);
}

const filled = (record) => Object.entries(record).filter(([, value]) => !isBlank(value));

/** A record's fields that hold anything: the short ones together, then each table. */
export function fields(record, names, path = "") {
  const entries = filled(record);
  const short = entries.filter(([, value]) => !isTable(value));
  const field = ([name, value]) => [
    h("dt", null, spaced(name)),
    h("dd", null, shown(value, names, name)),
  ];
  const long = ([name, list]) => [
    h("h4", null, spaced(name)),
    folded(list, names, `${path}/${name}`),
  ];
  return [
    short.length > 0 && h("dl.fields", null, short.map(field)),
    entries.filter(([, value]) => isTable(value)).map(long),
  ];
}

/** A list of anything: a table, or with more than `columns` fields a paragraph for each item. */
export function rows(list, names, columns = NARROW) {
  const records = list.map((item) => (isRecord(item) ? item : { value: item }));
  const keys = [...new Set(records.flatMap((row) => filled(row).map(([key]) => key)))];
  if (keys.length > columns)
    return h(
      "ul.records",
      null,
      records.map((row) => paragraph(row, names)),
    );
  const holdsNumbers = (key) => records.some((row) => typeof row[key] === "number");
  const cell = (row, key) => Object.hasOwn(row, key) && shown(row[key], names, key);
  return table(
    keys.map((key) => [spaced(key), holdsNumbers(key)]),
    records.map((row) => keys.map((key) => cell(row, key))),
  );
}

function paragraph(record, names) {
  const entries = filled(record);
  const [heading, title] = entries.find(([key]) => TITLES.has(key)) ?? entries[0] ?? [];
  const rest = entries.filter(([key]) => key !== heading);
  const plain = Object.fromEntries(rest.filter(([, value]) => !isRecord(value)));
  const nested = Object.fromEntries(rest.filter(([, value]) => isRecord(value)));
  const lines = [shown(plain, names), fields(nested, names)];
  return h("li", null, h("b", null, shown(title, names, heading)), lines);
}

function folded(list, names, path) {
  if (list.length <= FIRST_ROWS) return rows(list, names);
  const isOpen = unfolded.has(path);
  const onclick = () => {
    if (!unfolded.delete(path)) unfolded.add(path);
    changed();
  };
  return [
    rows(isOpen ? list : list.slice(0, FIRST_ROWS), names),
    h("button.plain", { onclick }, isOpen ? "Show fewer" : `Show all ${number(list.length)}`),
  ];
}

function shown(value, names, field) {
  if (isBlank(value)) return null;
  if (typeof value === "number" && TIMES.has(field) && value >= 0) {
    return h("time", { title: value }, when(value));
  }
  if (typeof value === "number")
    return h("span", { title: value, class: value < 0 && "negative" }, number(value));
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (isTable(value)) return rows(value, names);
  if (Array.isArray(value)) return value.map((item, i) => [i > 0 && ", ", shown(item, names)]);
  if (isRecord(value)) {
    const pair = ([key, item]) =>
      h("span.pair", null, h("i", null, spaced(key)), " ", shown(item, names, key));
    return h("span.pairs", null, filled(value).map(pair));
  }
  // Modules list people as "ann, bo".
  const parts = value.split(", ");
  const isList = parts.length > 1 && parts.every((part) => names.people.has(part));
  return isList ? shown(parts, names) : personLink(value, names);
}
