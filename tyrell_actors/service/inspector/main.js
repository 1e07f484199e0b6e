// The page as a whole.

import { draw, h } from "./dom.js";
import { changed, refresh, start } from "./feeds.js";
import { overviewsView } from "./overviews.js";
import { personPanel } from "./person.js";
import { emptySwitch, placesView, regionList } from "./places.js";
import { centre, route, takeToken } from "./route.js";
import { Locked, Unreachable, forgetToken, storeToken, storedToken } from "./service.js";
import { storySoFar } from "./story.js";
import { timeline, togglePause } from "./timeline.js";
import { note, tabs } from "./widgets.js";
import { workersView } from "./workers.js";
import { answerBranching, atlas, branching, clock, dismiss, refusal, when } from "./world.js";

const VIEWS = new Map([
  [undefined, ["Places", placesView]],
  ["modules", ["Modules", overviewsView]],
  ["workers", ["Workers", workersView]],
]);

let wasRefused = false;

function page() {
  if (clock.isCurrent && clock.error instanceof Locked) {
    forgetToken();
    wasRefused = true;
  }
  if (!storedToken()) return tokenForm();
  const isReady = clock.data && atlas.data;
  return [
    h("header.top", null, brand(), isReady && searchBox(), status()),
    h("div.alerts", null, alerts()),
    isReady
      ? [workspace(), timeline(), branching && branchQuestion()]
      : h("div.invitation", null, note("Connecting…")),
  ];
}

function brand() {
  const seed = atlas.data && h("small", { title: "The world's seed" }, atlas.data.seed);
  return h("h1", null, h("img", { src: "icon.svg", alt: "" }), "Tyrell inspector", seed);
}

function searchBox() {
  const oninput = ({ target }) => {
    // One search is one step of the browser's history, however many letters it has.
    const move = route().search ? "replaceState" : "pushState";
    history[move](null, "", centre({ search: target.value }));
    changed();
  };
  const label = "Search people";
  return h("input.search", {
    type: "search",
    placeholder: `${label}  ( / )`,
    "aria-label": label,
    value: route().search,
    oninput,
  });
}

function status() {
  const isLive = clock.data && !clock.error;
  const text = !isLive ? "Offline" : clock.data.speed ? "Running" : "Paused";
  return h("span.status", { role: "status", class: text.toLowerCase() }, text);
}

function alerts() {
  const alert = (...words) => h("p.problem", { role: "alert" }, words);
  const error = clock.error ?? atlas.error;
  return [
    error?.message && alert(error.message, error instanceof Unreachable && " Trying again…"),
    !error && atlas.data?.stalled && alert("The clock cannot move. The service's log says why."),
    refusal && alert(refusal, h("button.plain", { onclick: dismiss }, "Dismiss")),
  ];
}

function workspace() {
  const { view, search, spot, region, page } = route();
  const [, show] = VIEWS.get(view) ?? [null, () => note("There is no such view.")];
  const links = [...VIEWS].map(([name, [label]]) => [label, centre({ view: name }), name === view]);
  return h(
    "div.workspace",
    { class: clock.error && "stale" },
    h("div.side", null, regionList(), storySoFar()),
    h(
      "main",
      null,
      h("div.toolbar", null, tabs("Views", links), !(view || search || spot) && emptySwitch()),
      h("div.scroller", { key: JSON.stringify([view, spot, region, page]) }, show()),
    ),
    personPanel(),
  );
}

function branchQuestion() {
  const { time, latest } = branching;
  const answer = (label, yes) =>
    h("button", { onclick: () => answerBranching(yes), class: yes && "primary" }, label);
  return h(
    "dialog",
    { "aria-label": "Branch", onclose: () => branching && answerBranching(false) },
    h("h2", null, `Branch at ${when(time)}?`),
    note(`What was recorded from here to ${when(latest)} is lost, for every client.`),
    h("div.answers", null, answer("Cancel", false), answer("Branch", true)),
  );
}

function tokenForm() {
  const onsubmit = (event) => {
    event.preventDefault();
    storeToken(event.target.elements.token.value.trim());
    clock.error = null;
    refresh();
  };
  const field = {
    type: "password",
    name: "token",
    required: true,
    autofocus: true,
    autocomplete: "off",
  };
  return h(
    "form.gate",
    { onsubmit },
    brand(),
    h("label", null, "Token", h("input", field)),
    note("It is TYRELL_TOKEN, or else what the service printed when it started."),
    wasRefused && h("p.problem", { role: "alert" }, "The service refused that token."),
    h("button.primary", null, "Open"),
  );
}

addEventListener("hashchange", () => {
  if (takeToken()) clock.error = null;
  changed();
});

addEventListener("keydown", (event) => {
  const isTaken = event.target.matches("input:not([type=range]), button") && event.key === " ";
  if (isTaken || event.target.matches(".search") || !storedToken() || !clock.data || branching)
    return;
  if (event.key === "/") document.querySelector(".search")?.focus();
  else if (event.key === " ") togglePause();
  else return;
  event.preventDefault();
});

takeToken();
start(() => {
  draw(document.getElementById("app"), page());
  document.querySelector("dialog:not([open])")?.showModal();
});
