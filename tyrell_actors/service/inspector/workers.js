// The service's health, and that of each process that runs regions.

import { h } from "./dom.js";
import { Feed } from "./feeds.js";
import { route } from "./route.js";
import { metrics } from "./service.js";
import { fed, table } from "./widgets.js";
import { number } from "./words.js";
import { atlas } from "./world.js";

const FIRST_REGIONS = 6;

const health = new Feed({
  every: 2000,
  subject: () => route().view === "workers" || null,
  load: metrics,
});

export const workersView = () => fed(health, (samples) => [gauges(samples), processes(samples)]);

function gauges(samples) {
  const meanMs = (name) =>
    `${number((1000 * samples[`${name}_sum`]) / (samples[`${name}_count`] || 1))} ms`;
  const gauge = (label, text, isBad) =>
    h("div", { class: isBad && "bad" }, h("dt", null, label), h("dd", null, text));
  const tally = (label, name) => gauge(label, number(samples[name]), samples[name] > 0);
  const lag = samples.tyrell_clock_lag_seconds;
  return h(
    "dl.gauges",
    null,
    gauge("Clock", atlas.data.stalled ? "stalled" : "ok", atlas.data.stalled),
    gauge("Clock lag", `${number(lag)} s`, lag > 0.5),
    gauge("Mean step", meanMs("tyrell_step_seconds")),
    gauge("Mean commit", meanMs("tyrell_commit_seconds")),
    gauge("Clients", number(samples.tyrell_connections)),
    tally("Worker restarts", "tyrell_worker_restarts_total"),
    tally("Clients dropped", "tyrell_clients_dropped_total"),
    tally("Failed calls", "tyrell_call_errors_total"),
  );
}

function processes(samples) {
  const hosts = new Map();
  for (const region of atlas.data.regions) {
    hosts.set(region.pid, [...(hosts.get(region.pid) ?? []), region]);
  }
  const cells = ([pid, regions]) => {
    const sum = (of) => number(regions.reduce((total, region) => total + (of(region) ?? 0), 0));
    const ids = regions.map((region) => region.id);
    const rest = ids.length > FIRST_REGIONS && ` and ${ids.length - FIRST_REGIONS} more`;
    return [
      h("code", null, pid),
      [ids.slice(0, FIRST_REGIONS).join(", "), rest],
      sum((region) => region.people),
      sum((region) => samples.tyrell_region_events_total.get(region.id)),
      sum((region) => samples.tyrell_region_mail_total.get(region.id)),
      h("span", { class: regions[0].restarts > 0 && "negative" }, regions[0].restarts),
    ];
  };
  const columns = [
    ["Process"],
    ["Regions"],
    ["People", true],
    ["Events", true],
    ["Mail", true],
    ["Restarts", true],
  ];
  const listing = table(columns, [...hosts].map(cells));
  return h("section.sheet", { "aria-label": "Processes" }, h("h3", null, "Processes"), listing);
}
