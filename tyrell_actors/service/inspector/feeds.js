// A feed keeps one part of the page fresh by asking again and again, one question at a time.

import { Locked, Unreachable, call } from "./service.js";

// After each question a feed rests this many times as long as it took, which leaves a slow world
// most of its time.
const REST = 8;
const LONGEST_REST_MS = 15_000;
const RETRY_MS = 1000;

const feeds = [];
let redraw = () => {};

export class Feed {
  data;
  error = null;
  #loaded;
  #due = 0;
  #busy = false;

  /** `subject()` says what to load, as plain JSON, or null for nothing. */
  constructor({ every, longestRest = LONGEST_REST_MS, subject = () => true, load }) {
    Object.assign(this, { every, longestRest, subject, load });
    feeds.push(this);
  }

  /** Whether `data` or `error` is about what is wanted now. */
  get isCurrent() {
    return this.#loaded === JSON.stringify(this.subject());
  }

  hurry() {
    this.#due = 0;
  }

  async poll() {
    const subject = this.subject();
    const began = performance.now();
    if (this.#busy || subject === null || (this.isCurrent && began < this.#due)) return;
    this.#busy = true;
    this.#due = Infinity;
    try {
      this.data = await this.load(subject, this.isCurrent ? this.data : undefined);
      this.error = null;
    } catch (error) {
      this.error = error;
      if (!(this.isCurrent && isAboutTheLine(error))) this.data = undefined;
    }
    const ended = performance.now();
    const rest = Math.min(Math.max(this.every, REST * (ended - began)), this.longestRest);
    this.#due = Math.min(this.#due, ended + (isAboutTheLine(this.error) ? RETRY_MS : rest));
    this.#loaded = JSON.stringify(subject);
    this.#busy = false;
    changed();
  }
}

export const isAboutTheLine = (error) => error instanceof Unreachable || error instanceof Locked;

export function start(drawPage) {
  let frame = null;
  redraw = () => {
    frame ??= requestAnimationFrame(() => {
      frame = null;
      drawPage();
    });
  };
  setInterval(pollAll, 100);
  changed();
}

/** Call when anything that the page shows or wants has changed. */
export function changed() {
  redraw();
  pollAll();
}

/** Call when the world has changed. */
export function refresh() {
  feeds.forEach((feed) => feed.hurry());
  changed();
}

function pollAll() {
  if (!document.hidden) feeds.forEach((feed) => feed.poll());
}

const LONGEST_ID = 200;
const MOST_IDS = 2000;

/** Adds `names`: those of the people and places that the data mentions. */
export async function withNames(data) {
  const ids = [...new Set(textsIn(data))].filter((id) => id && id.length <= LONGEST_ID);
  const { people, places } = await call("palantir.names", { ids: ids.slice(0, MOST_IDS) });
  const names = {
    people: new Map(Object.entries(people)),
    places: new Map(Object.entries(places)),
  };
  return { ...data, names };
}

function textsIn(value) {
  if (typeof value === "string") return [value, ...value.split(", ")];
  return value && typeof value === "object" ? Object.values(value).flatMap(textsIn) : [];
}
