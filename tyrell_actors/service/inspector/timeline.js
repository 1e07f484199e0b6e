// The clock's controls: pause, speed, steps, scrubbing and branching.

import { h } from "./dom.js";
import { changed, refresh } from "./feeds.js";
import { call, callAll } from "./service.js";
import { current } from "./widgets.js";
import { DAY, day, moment, number, time } from "./words.js";
import { act, clock, input } from "./world.js";

const SPEEDS = [1, 5, 20, 60];
const TICK_MINUTES = [5, 15, 30, 60, 120, 180, 360, 720, DAY, 7 * DAY, 30 * DAY];
const MOST_TICKS = 10;

let lastSpeed = 1;
/** Where the thumb has been dragged to, until the world is there too. */
let goal = null;

const setSpeed = (value) => act(() => call("speed", { value }));

export function togglePause() {
  const { speed } = clock.data;
  lastSpeed = speed || lastSpeed;
  setSpeed(speed ? 0 : lastSpeed);
}

// While one seek runs, only the latest place that the thumb reaches is remembered.
function scrub(to) {
  const isSeeking = goal !== null;
  goal = to;
  changed();
  if (isSeeking) return;
  lastSpeed = clock.data.speed || lastSpeed;
  act(async () => {
    try {
      for (let reached = null; reached !== goal;) {
        reached = goal;
        const { now } = await callAll({
          pause: ["speed", [0]],
          seek: ["seek", [reached]],
          now: ["now"],
        });
        Object.assign(clock.data, { now, speed: 0 });
        refresh();
      }
    } finally {
      goal = null;
    }
  });
}

export function timeline() {
  const { now, speed, span } = clock.data;
  const [first, last] = span;
  const shown = goal ?? now;
  const step = (label, method, minutes) => {
    const onclick = () => act(() => call(method, { minutes }));
    return h("button", { onclick, disabled: method === "rewind" && now <= first }, label);
  };
  const pace = (value) =>
    h(
      "button",
      { onclick: () => setSpeed(value), ...current(value === speed) },
      `${number(value)}×`,
    );
  const speeds = [...new Set([...SPEEDS, speed || 1])].sort((a, b) => a - b);
  // Any input in the past branches. No rule reads this one.
  const branch = () => input("keep", { key: "inspector:branch", value: now });
  return h(
    "footer.timeline",
    { "aria-label": "Timeline" },
    h("button.play", {
      onclick: togglePause,
      class: speed && "playing",
      "aria-label": speed ? "Pause" : "Play",
      title: "Space",
    }),
    h(
      "div.clock",
      { role: "timer" },
      h("b", null, time(shown)),
      " ",
      h("small", null, `day ${day(shown)}`, now < last && h("em", null, " · past")),
    ),
    h("div.group", { role: "group", "aria-label": "Speed" }, speeds.map(pace)),
    track(shown),
    h(
      "div.group",
      null,
      step("−1 h", "rewind", 60),
      step("−10 min", "rewind", 10),
      step("+10 min", "advance", 10),
      step("+1 h", "advance", 60),
    ),
    h(
      "div.group",
      null,
      h(
        "button",
        { onclick: () => scrub(last), disabled: now >= last, title: moment(last) },
        "Latest",
      ),
      h(
        "button",
        {
          onclick: branch,
          disabled: now >= last,
          title: "Drop the recorded future, and carry on from here",
        },
        "Branch here",
      ),
    ),
  );
}

function track(shown) {
  const { span, marks } = clock.data;
  const [first, last] = span;
  const at = (minutes) => ({ "--share": (minutes - first) / (last - first || 1) });
  const gap = TICK_MINUTES.find((gap) => (last - first) / gap <= MOST_TICKS) ?? last - first;
  const ticks = [];
  for (let tick = Math.ceil(first / gap) * gap; tick <= last; tick += gap) {
    ticks.push(h("span.tick", at(tick), tick % DAY ? time(tick) : `day ${day(tick)}`));
  }
  const mark = ([name, minutes]) =>
    h("button.mark", {
      ...at(minutes),
      title: name,
      "aria-label": `Go to ${name}`,
      onclick: () => scrub(minutes),
    });
  // The slider moves in whole minutes, and its ends stand for the ends of history.
  const slider = h("input", {
    type: "range",
    min: Math.floor(first),
    max: Math.ceil(last),
    value: shown < last ? Math.floor(shown) : Math.ceil(last),
    "aria-label": "Time",
    "aria-valuetext": moment(shown),
    oninput: ({ target }) => scrub(Math.min(last, Math.max(first, target.valueAsNumber))),
  });
  return h(
    "div.track",
    at(shown),
    slider,
    h("div.scale", null, ticks, Object.entries(marks).map(mark)),
  );
}
