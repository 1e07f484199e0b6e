// The line to the service. Paths are relative, so the page works wherever the service is mounted.

const STORED = `tyrell token ${location.pathname}`;
const PATIENCE_MS = 120_000;

/** The service cannot be reached, or is not serving just now. */
export class Unreachable extends Error {}
/** The token is missing or wrong. */
export class Locked extends Error {}

export const storedToken = () => sessionStorage.getItem(STORED);
export const storeToken = (token) => sessionStorage.setItem(STORED, token);
export const forgetToken = () => sessionStorage.removeItem(STORED);

export async function call(method, params = {}) {
  const reply = await post({ jsonrpc: "2.0", id: 0, method, params });
  return resultOf(reply);
}

/** Takes {name: [method, params]} and gives {name: result}, in one round trip. */
export async function callAll(calls) {
  const batch = Object.entries(calls).map(([id, [method, params = {}]]) => {
    return { jsonrpc: "2.0", id, method, params };
  });
  if (batch.length === 0) return {};
  const replies = [await post(batch)].flat();
  return Object.fromEntries(replies.map((reply) => [reply.id, resultOf(reply)]));
}

export async function isStalled() {
  return JSON.parse((await request("health")).text).status === "stalled";
}

/** Prometheus's samples: {name: value} for the plain ones, {name: Map} for those by region. */
export async function metrics() {
  const samples = {};
  const sample = /^(tyrell_\w+)(?:\{region="(.*)"\})? (\S+)$/gm;
  for (const [, name, label, value] of (await request("metrics")).text.matchAll(sample)) {
    const region = label?.replace(/\\(.)/g, (_, escaped) => (escaped === "n" ? "\n" : escaped));
    if (region === undefined) samples[name] = Number(value);
    else (samples[name] ??= new Map()).set(region, Number(value));
  }
  return samples;
}

async function post(message) {
  const { status, text } = await request("rpc", { method: "POST", body: JSON.stringify(message) });
  if (status >= 500) throw new Unreachable(`The service answered with status ${status}.`);
  return JSON.parse(text);
}

async function request(path, options = {}) {
  const token = storedToken() ?? "";
  if (!/^[!-~]+$/.test(token)) throw new Locked();
  const headers = { authorization: `Bearer ${token}` };
  let response, text;
  try {
    response = await fetch(path, { ...options, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    text = await response.text();
  } catch {
    throw new Unreachable("The service does not answer.");
  }
  if (response.status === 401) throw new Locked();
  return { status: response.status, text };
}

function resultOf(reply) {
  if (reply.error) throw new Error(reply.error.message);
  return reply.result;
}
