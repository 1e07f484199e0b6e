# Compiled by mypyc.
"""All the regions of a world, wherever they run, moved through time together."""

from collections.abc import Collection, Iterator
from time import perf_counter
from typing import Any, Final, final

from tyrell_mailbox.envelope import TO_ALL, Envelope, Sack, sort_for_delivery
from tyrell_mailbox.journal import Entry
from tyrell_mailbox.plain import plain
from tyrell_mailbox.sequencer import deal
from tyrell_regions.balance import Balancer
from tyrell_regions.board import after_writes
from tyrell_regions.channel import Channel, LocalChannel
from tyrell_regions.checkpoint import Checkpoint
from tyrell_regions.frozen import Frozen
from tyrell_regions.hosts import Host, Hosts
from tyrell_regions.placement import share_out
from tyrell_regions.region import News
from tyrell_regions.shard import FROM_GAME, Shard
from tyrell_regions.shipping import ship

MAIL_ROUNDS: Final = 32
"""Rounds of mail that an input delivers before it returns; the rest waits for the barrier."""

_REGIONS_PER_REPLY: Final = 8
"""Snapshots come from a worker a few at a time, so that no one read outlasts a frame."""
_LONG_SECONDS: Final = 0.003


@final
class Cluster:
    """It knows nothing of history: after any exception, `restore` makes it whole again."""

    def __init__(self, shard: Shard, workers: list[Channel], window: int, start: int) -> None:
        self.shard = shard
        self.hosts = Hosts(LocalChannel(shard))
        self.window = window
        self.start = start
        self.now = start
        self.declarations: list[object] = []
        self.workers = workers
        self._posts: dict[str, int] = {}
        """The worker that runs each region whenever it is not near."""
        self._balancer = Balancer()
        self._near: list[str] = []
        self._audience: object = None
        self._regions_seen = 0
        self._has_long_barriers = False
        """Whether the last one took a worker too long for a frame to wait."""
        self._writes: list[Envelope] | None = None
        """The waiting writes, for as long as only queries have run since they were gathered."""
        self._add_regions()

    def release(self) -> None:
        """Lets go of the caller's regions, whose cycles the garbage collector cannot all follow."""
        self.shard.evict(list(self.shard.regions))

    # Time

    def next_busy(self) -> int:
        """The earliest time at which moving the clock takes any work."""
        hosts = self.hosts
        busy = min(hosts.due(), hosts.alarm())
        return min(busy, self._grid_from(self.now) + 1) if hosts.has_mail() else busy

    def _grid_from(self, time: int) -> int:
        return -(-time // self.window) * self.window

    def skip_idle(self, target: int) -> None:
        """Moves over the windows in which nothing happens, up to `target`."""
        busy = self.next_busy()
        if busy > target:
            self.now = target
        else:
            self.now = max(self.now, self._grid_from(busy) - self.window)

    def step(self, target: int) -> Iterator[None]:
        """Runs to the next stop: the window's end, an alarm or `target`."""
        hosts, now = self.hosts, self.now
        self._writes = None
        until = min(target, self._grid_from(now + 1))
        # An overdue alarm rings first, and only then is the next one known.
        until = min(until, max(hosts.alarm(), now + 1))
        is_barrier = now % self.window == 0
        # Many wake on the hour, which is the end of a window.
        is_long = self._has_long_barriers and (is_barrier or until % self.window == 0)
        if is_barrier:
            for host in hosts.all:
                if host.latest.has_mail:
                    host.post("collect", now)
            yield from hosts.waiting()
            if is_long and hosts.can_pause_frame():
                yield  # A caller who has had the core for a while would lose it to the workers.
        batches = deal(hosts.take_mail(), hosts.directory, len(hosts.all))
        for host in hosts.all:
            latest = host.latest
            if batches[host.index] or latest.holds_mail or min(latest.due, latest.alarm) <= until:
                mail = batches[host.index]
                host.post("step", now, until, mail if host is hosts.local else Sack(mail))
        yield from hosts.waiting_long() if is_long else hosts.waiting()
        if is_barrier and len(hosts.all) > 1:
            self._has_long_barriers = hosts.longest_seconds() > _LONG_SECONDS
        self.now = until

    def take_news(self, *, by_phase: bool) -> list[News]:
        """What the last step or input has for listeners, in the order they must hear it."""
        news = self.hosts.news
        self.hosts.news = []
        if len(news) > 1:
            news.sort(key=_by_phase if by_phase else _by_region)
        return news

    # Inputs and queries

    def apply(self, entry: Entry) -> dict[str, Any]:
        """Applies an input, its mail and the events it makes due; returns results by region."""
        hosts, now = self.hosts, self.now
        self._writes = None
        if entry.declaration is not None:
            self._declare(entry.declaration)
        if not entry.name:
            return {}
        mail = [Envelope(now, FROM_GAME, 0, entry.kind, entry.to, entry.name, entry.args)]
        for rounds_left in range(MAIL_ROUNDS - 1, -1, -1):
            batches = deal(mail, hosts.directory, len(hosts.all))
            for host in hosts.all:
                if batches[host.index] or host.latest.holds_mail:
                    host.post("deliver_input", now, batches[host.index], rounds_left == 0)
            hosts.wait()
            mail = hosts.take_mail()
            if not mail and not any(host.latest.holds_mail for host in hosts.all):
                break
        if now > self.start and hosts.due() <= now:
            for host in hosts.all:
                if host.latest.due <= now:
                    host.post("step", now, now, [])
            hosts.wait()
        return hosts.take_results()

    def ask(self, kind: int, to: str, name: str, args: list[Any]) -> dict[str, Any]:
        """Runs a query in one region or all; returns the answers by region."""
        hosts, writes = self.hosts, self._waiting_writes()
        index = 0 if kind == TO_ALL or len(hosts.all) == 1 else hosts.directory.host_of(kind, to)
        if index == 0 and (kind != TO_ALL or len(hosts.all) == 1):
            self.shard.ask(self.now, kind, to, name, args, writes)
            return self.shard.answers()
        for host in hosts.all if kind == TO_ALL else [hosts.all[index]]:
            host.post("ask", self.now, kind, to, name, args, writes)
        hosts.wait()
        return hosts.take_results()

    def read(self, section: str, key: str) -> Any:
        """A value on the board, with every region's waiting writes applied."""
        writes = [w for w in self._waiting_writes() if w.to == section and w.subject == key]
        value = self.shard.commons.board.section(section).values.get(key)
        return plain(after_writes(value, writes))

    def _waiting_writes(self) -> list[Envelope]:
        if self._writes is None:
            for host in self.hosts.all:
                if host.latest.has_writes:
                    host.post("waiting_writes")
            self.hosts.wait()
            writes = [write for found in self.hosts.take_results().values() for write in found]
            sort_for_delivery(writes)
            self._writes = writes
        return self._writes

    def attend(self, audience: object, near: list[str]) -> None:
        """Tells every host what the game is watching, and brings the near regions home."""
        moved = near != self._near
        self._audience, self._near = audience, near
        for host in self.hosts.all:
            host.post("attend", audience, near)
        self.hosts.wait()
        if moved:
            self._rehome()

    # Definitions

    def _declare(self, declaration: object) -> None:
        self.declarations.append(declaration)
        self._send_declarations(self.hosts.all, [declaration], afresh=False)
        self._add_regions()

    def _send_declarations(self, to: list[Host], items: list[object], *, afresh: bool) -> None:
        shipped = ship(items) if to and to[-1].index > 0 else b""
        for host in to:
            host.post("declare", items if host.index == 0 else shipped, afresh)
        self.hosts.wait()
        for host in to:
            host.blank = False

    def _add_regions(self) -> None:
        ids = self.shard.definitions.region_ids()
        if len(ids) > self._regions_seen:
            known = self.hosts.directory.regions
            self._adopt({id: None for id in ids[self._regions_seen :] if id not in known})
            self._regions_seen = len(ids)

    # Where regions run

    def region_ids(self) -> Collection[str]:
        return self.hosts.directory.regions.keys()

    def has_idle_workers(self) -> bool:
        """Whether the regions are all still in the caller, where they were set up."""
        return len(self.hosts.all) <= len(self.workers)

    def engage_workers(self, sizes: dict[str, int]) -> None:
        """Shares the regions out by size. They move at the next `restore`."""
        declared = self.shard.definitions.region_ids()
        in_order = {id: sizes[id] for id in [*declared, *sorted(sizes)]}
        self._posts = share_out(in_order, len(self.workers))
        self.hosts.all.extend([Host(i + 1, channel) for i, channel in enumerate(self.workers)])

    def dismiss_workers(self) -> None:
        """Has the next `restore` bring every region back to the caller."""
        del self.hosts.all[1:]

    def move(self, region: str, worker: int) -> None:
        """Gives a region to another worker, counted from 1."""
        self._posts[region] = worker
        self._rehome()

    def balancing(self) -> Iterator[None]:
        """Now and then, at a barrier, moves regions if the workers' meters say that it pays."""
        hosts, balancer = self.hosts, self._balancer
        if len(hosts.all) < 3 or self.now % self.window != 0 or not balancer.is_due():
            return
        for host in hosts.all[1:]:
            host.post("read_meter")
        yield from hosts.waiting()
        for _ in balancer.reviewing(hosts.take_results(), self._posts, len(self.workers)):
            if perf_counter() >= hosts.deadline:
                yield
        if balancer.moves:
            self._posts.update(balancer.moves)
            yield from self._rehoming()

    def _home_of(self, region: str) -> int:
        workers = len(self.hosts.all) - 1
        if workers == 0 or region in self._near:
            return 0
        return self._posts.setdefault(region, len(self._posts) % workers + 1)

    def _rehome(self) -> None:
        self.hosts.finish(self._rehoming())

    def _rehoming(self) -> Iterator[None]:
        hosts = self.hosts
        leaving: list[list[str]] = [[] for _ in hosts.all]
        for id, index in hosts.directory.regions.items():
            if index != self._home_of(id):
                leaving[index].append(id)
        for operation in ("freeze", "evict"):
            for host in hosts.all:
                if leaving[host.index]:
                    args = [True] if operation == "freeze" else []
                    host.post(operation, leaving[host.index], *args)
            yield from hosts.waiting()
        yield from self._adopting(hosts.take_results())

    def _adopt(self, regions: dict[str, Frozen | None]) -> None:
        self.hosts.finish(self._adopting(regions))

    def _adopting(self, regions: dict[str, Frozen | None]) -> Iterator[None]:
        hosts = self.hosts
        shares: list[dict[str, Frozen | None]] = [{} for _ in hosts.all]
        for id, frozen in regions.items():
            index = hosts.directory.regions[id] = self._home_of(id)
            shares[index][id] = frozen
        for host in hosts.all:
            if shares[host.index]:
                host.post("adopt", self.now, shares[host.index])
        yield from hosts.waiting()

    # Checkpoints

    def freezing(self) -> Iterator[None]:
        """Snapshots every region, for `checkpoint` to gather."""
        hosts = self.hosts
        left: list[list[str]] = [[] for _ in hosts.all]
        for id, index in hosts.directory.regions.items():
            left[index].append(id)
        while any(left):
            for host in hosts.all:
                ids = left[host.index]
                if ids:
                    host.post("freeze", ids[-_REGIONS_PER_REPLY:], False)
                    del ids[-_REGIONS_PER_REPLY:]
            yield from hosts.waiting_long()

    def checkpoint(self, cursor: int) -> Checkpoint:
        board = self.shard.commons.board.freeze()
        regions = self.hosts.take_results()
        return Checkpoint(self.now, self.start, cursor, len(self.declarations), board, regions)

    def restore(self, checkpoint: Checkpoint, *, torn: bool) -> None:
        """Puts the world as it was. `torn` says that an operation was left half done."""
        hosts = self.hosts
        hosts.forget()
        self._writes = None
        undeclared = checkpoint.declared < len(self.declarations)
        for host in hosts.all:
            host.revive()
        if torn:
            hosts.directory.residents.clear()
        kept = self.declarations[: checkpoint.declared]
        untaught = [host for host in hosts.all if undeclared or host.blank]
        self._send_declarations(untaught, kept, afresh=True)
        self.declarations = kept
        self.attend(self._audience, self._near)
        self.now, self.start = checkpoint.time, checkpoint.start
        for host in hosts.all:
            staying = [id for id in checkpoint.regions if self._home_of(id) == host.index]
            host.post("restore", checkpoint.board, staying, torn)
        hosts.wait()
        hosts.directory.regions.clear()
        self._adopt(dict(checkpoint.regions))
        self._regions_seen = 0
        self._add_regions()
        hosts.forget()


def _by_phase(news: News) -> tuple[int, int, str]:
    return news[0], news[1], news[2]


def _by_region(news: News) -> str:
    return news[2]
