// What is being looked at lives in the link's fragment, so Back and bookmarks work.

import { storeToken } from "./service.js";

/** The fragment's fields: region, spot, search, page, empty, view, overview, person and tab. */
export const route = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** A link to the present route with some fields changed. Null removes one. */
export function link(changes) {
  const fields = Object.entries({ ...route(), ...changes }).filter(([, value]) => value);
  return `#${new URLSearchParams(fields)}`;
}

const CENTRE = { view: null, overview: null, spot: null, search: null, page: null };

/** A link that replaces whatever the middle of the page shows. */
export const centre = (changes) => link({ ...CENTRE, ...changes });

export const offset = (size) => Math.max(0, Number.parseInt(route().page) || 0) * size;

/** Moves a token out of the address bar and its history. Returns whether there was one. */
export function takeToken() {
  // It is printed as it is, so it runs to the end and "+" is no space.
  const token = location.hash.match(/^#token=(.+)$/)?.[1];
  if (token === undefined) return false;
  // A browser escapes these four in a fragment.
  storeToken(token.replace(/%(22|3C|3E|60)/g, decodeURIComponent));
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}
