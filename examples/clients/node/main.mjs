// Follows the harbour of the sample town through a morning. See ../README.md.

import { once } from "node:events";
import { Tyrell } from "./tyrell.mjs";

const { TYRELL_URL = "http://127.0.0.1:2019", TYRELL_TOKEN } = process.env;
const world = new Tyrell(TYRELL_URL, TYRELL_TOKEN);
console.log(`seed ${await world.call("seed")}`);

const bodies = new Map();
const listener = world.listen(["embody", "step", "disembody", "timer:done"], ["harbour"]);
listener.on("sync", () => bodies.clear());
listener.on("embody", (body) => bodies.set(body.id, body));
listener.on("step", (body) => bodies.set(body.id, body));
listener.on("disembody", ({ id }) => bodies.delete(id));
await once(listener, "ready");

// Events travel apart from replies, so a timer tells when the last of them has come.
const done = once(listener, "timer:done");
await world.call("set_need", { id: "oda", need: "hunger", level: 0.9 });
await world.call("at", { time: (await world.call("now")) + 120, name: "done" });
await world.call("advance", { minutes: 120 });
await done;
listener.close();

for (const id of [...bodies.keys()].sort()) console.log(`${id}: ${bodies.get(id).action}`);
console.log(`hash ${await world.call("hash")}`);
