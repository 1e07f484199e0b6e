// A client for `tyrell serve`, with no dependencies. Calls go by HTTP, and events by WebSocket.

import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

const UNAVAILABLE = -32006;
const RETRY_MS = 250;

/** The service refused a call. `code` is JSON-RPC's. */
export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export class Tyrell {
  #url;
  #token;
  #patienceMs;

  constructor(url, token, { patienceMs = 30_000 } = {}) {
    this.#url = url.replace(/\/$/, "");
    this.#token = token;
    this.#patienceMs = patienceMs;
  }

  /** Retries while the service is down. The key makes a change apply once, however often it is sent. */
  async call(method, params = {}) {
    const keyed = { idempotency_key: randomUUID(), ...params };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: keyed });
    const headers = { authorization: `Bearer ${this.#token}` };
    const giveUpAt = Date.now() + this.#patienceMs;
    for (;;) {
      try {
        const response = await fetch(`${this.#url}/rpc`, { method: "POST", headers, body });
        const { result, error } = await response.json();
        if (error) throw new Refusal(error);
        return result;
      } catch (error) {
        const isFinal = error instanceof Refusal && error.code !== UNAVAILABLE;
        if (isFinal || Date.now() > giveUpAt) throw error;
        await sleep(RETRY_MS);
      }
    }
  }

  /** Subscribes to `events`, and to the bodies in `regions`. */
  listen(events, regions = []) {
    return new Listener(`${this.#url.replace(/^http/, "ws")}/ws`, this.#token, events, regions);
  }
}

/**
 * Emits each event under its name, and reconnects by itself. It also emits:
 * - "sync" when a new session begins: drop all bodies and whatever was cached;
 * - "ready" once that session is subscribed and in focus;
 * - "error" with a `Refusal`, or if the first connection fails.
 */
class Listener extends EventEmitter {
  socket;
  #session = null;
  #seq = 0;
  #hasConnected = false;
  #isClosed = false;

  constructor(url, token, events, regions) {
    super();
    Object.assign(this, { url, events, regions });
    this.#connect(["tyrell", `bearer.${encodeURIComponent(token)}`]);
  }

  close() {
    this.#isClosed = true;
    this.socket.close();
  }

  #connect(protocols) {
    const socket = (this.socket = new WebSocket(this.url, protocols));
    socket.onopen = () => {
      if (this.#session === null) this.#begin();
      else this.#send("resume", { session: this.#session, after: this.#seq });
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    // A connection that fails may report an error, a close or both.
    socket.onclose = socket.onerror = async () => {
      socket.onclose = socket.onerror = socket.onmessage = null;
      if (this.#isClosed) return;
      if (!this.#hasConnected) return this.emit("error", new Error(`cannot open ${this.url}`));
      await sleep(RETRY_MS);
      if (!this.#isClosed) this.#connect(protocols);
    };
  }

  #begin() {
    [this.#hasConnected, this.#session, this.#seq] = [true, null, 0];
    this.emit("sync");
    this.#send("subscribe", { events: this.events });
    this.#send("focus", { regions: this.regions });
  }

  // At most one call of each method is in flight, so its name can be its id.
  #send(method, params) {
    this.socket.send(JSON.stringify({ jsonrpc: "2.0", id: method, method, params }));
  }

  #receive({ id, result, error, params }) {
    if (error) this.emit("error", new Refusal(error));
    else if (id === "resume" && result.resync) this.#begin();
    else if (id === "focus") {
      this.#session = result.session;
      this.emit("ready");
    }
    for (const event of params?.events ?? []) {
      this.#seq = event.seq;
      this.emit(event.event, event);
    }
  }
}
