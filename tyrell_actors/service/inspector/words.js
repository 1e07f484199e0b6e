// Numbers, times and ids as the page writes them.

export const DAY = 1440;
const wholes = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const fractions = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const pad = (value) => String(Math.floor(value)).padStart(2, "0");

export const number = (value) => (Math.abs(value) < 1 ? fractions : wholes).format(value);
export const count = (total, one, many) => `${number(total)} ${total === 1 ? one : many}`;
export const day = (minutes) => Math.floor(minutes / DAY);
export const time = (minutes) => `${pad((minutes % DAY) / 60)}:${pad(minutes % 60)}`;
export const moment = (minutes) => `day ${day(minutes)}, ${time(minutes)}`;
export const spaced = (id) => id.replaceAll("_", " ");

const NO_PLACE = new Map([
  ["@walking", "On the way"],
  ["@away", "Away"],
  ["@nowhere", "At no place"],
]);

export const placeName = (id, names) => names.places.get(id) ?? NO_PLACE.get(id) ?? spaced(id);

/** What a list says that someone is doing. */
export function activity({ status, doing, action }) {
  if (status !== "active") return status;
  const named = action && !action.startsWith("@") ? spaced(action) : null;
  if (doing === "walk") return named ? `→ ${named}` : "walking";
  return named ?? (doing === "transfer" ? "changing region" : "waiting");
}

const OBSTACLES = new Map(
  Object.entries({
    closed: "The place is closed",
    condition: "A condition fails",
    cooling_down: "Too soon to do again",
    failed_recently: "It failed there just now",
    needs_job: "Not their job",
    no_free_slot: "No room",
    not_for_them: "Not for them",
    nothing_in_it: "Nothing in it for them",
    slot_not_for_them: "No slot for them",
    target_absent: "The target is not there",
    undeclared: "No longer declared",
    unreachable: "No way there",
    weighed_nothing: "A factor is 0",
    wrong_hour: "The wrong hour",
  }),
);

/** Why an option was ruled out. A module's own reason goes by its id. */
export const obstacle = (reason) => OBSTACLES.get(reason) ?? spaced(reason);
