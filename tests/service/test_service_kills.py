"""`kill -9` at random moments, under load."""

import json
import random
import threading
from contextlib import suppress
from functools import reduce

from service_scenes import harbour, request, result_of, servers
from websockets.exceptions import ConnectionClosed

KILLS = 20
IN_FLIGHT = 6


def message(number):
    """A few calls, most of which would show in the hash if they were lost or applied twice."""
    dice = random.Random(number)
    who = dice.choice(["ann", "bo", "oda"])
    choices = [
        ("log", {"kind": "note", "who": who, "data": {"n": number}}),
        ("reward", {"person": who, "action": "eat", "amount": dice.uniform(-0.1, 0.1)}),
        ("keep", {"key": "latest", "value": number}),
        ("advance", {"minutes": dice.uniform(0.1, 12)}),
        ("advance", {"minutes": 300}),
        ("rewind", {"minutes": dice.uniform(0.1, 9)}),
        ("need", {"id": "rest", "rise": dice.uniform(0.1, 0.3)}),
    ]
    picked = dict(dice.choices(choices, [6, 6, 3, 6, 0.3, 1, 1], k=dice.randint(1, 4)))
    return list(picked.items())


def as_batch(number):
    return json.dumps(
        [
            request(method, params | {"idempotency_key": f"{number}-{method}"})
            for method, params in message(number)
        ]
    )


class Unbroken:
    """The same calls made on a world that is never stopped, with its hash after each."""

    def __init__(self, world):
        self.world = world
        world.prepare()
        self.after = [[world.hash()]]

    def hashes(self, acknowledged, sent):
        """Every state that holds the acknowledged messages, and perhaps some calls of the rest."""
        while len(self.after) <= sent:
            self.after.append([self._apply(*call) for call in message(len(self.after) - 1)])
        later = self.after[acknowledged + 1 : sent + 1]
        return [self.after[acknowledged][-1], *(hash for hashes in later for hash in hashes)]

    def _apply(self, method, params):
        reduce(getattr, method.split("."), self.world)(**params)
        return self.world.hash()


def load(server, first, seconds):
    """Keeps messages in flight until the server dies. Returns how many were answered, and sent."""
    answered = sent = first
    killer = threading.Timer(seconds, server.process.kill)
    with server.socket() as socket, suppress(ConnectionClosed):
        socket("subscribe", events="*")
        socket("focus", regions=["quay"])
        killer.start()
        while True:
            while sent - answered < IN_FLIGHT:
                sent += 1
                socket.line.send(as_batch(sent - 1))
            for reply in socket.reply():
                result_of(reply)
            answered += 1
    killer.join()
    server.kill()
    return answered, sent


def test_twenty_kills_lose_nothing_acknowledged_and_double_nothing(tmp_path):
    dice, settings = random.Random("kills"), {"config": {"log_size": 20}}
    acknowledged = sent = 0
    with servers(tmp_path, **settings) as serve, harbour(**settings) as world:
        unbroken = Unbroken(world)
        for _ in range(KILLS):
            server = serve()
            assert server("hash") in unbroken.hashes(acknowledged, sent), server.log()
            # Like a client whose last replies were lost, it sends some answered messages again.
            answered, reached = load(server, max(0, acknowledged - 2), dice.uniform(0.005, 0.09))
            acknowledged, sent = max(acknowledged, answered), max(sent, reached)

        server = serve()
        for number in range(acknowledged, sent):
            server.post(as_batch(number).encode())
        assert acknowledged > KILLS
        assert [server("hash")] == unbroken.hashes(sent, sent)
