"""Which worker runs which region."""

from collections import Counter
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import combinations

_PASSES = 12
_SWAP_CANDIDATES = 16
_LEAST_GAIN = 1e-4
"""A smaller gain, as a share of the square of the longest time, is not worth a move."""

Ties = dict[str, dict[str, float]]
"""The seconds that two regions' mail costs each of them, should they be on different workers."""


def share_out(sizes: Mapping[str, float], workers: int) -> dict[str, int]:
    """A worker, counted from 1, for each region: unbroken runs of about equal total size.

    Regions declared one after another are usually neighbours, so runs keep most mail local.
    """
    total = sum(size + 1 for size in sizes.values())
    posts: dict[str, int] = {}
    before = 0.0
    for region, size in sizes.items():
        middle = before + (size + 1) / 2
        posts[region] = int(middle * workers / total) + 1
        before += size + 1
    return posts


def neighbours_first(ties: Ties, start: str) -> Iterator[str]:
    """Every region, each the one most tied to those before it, so that runs are compact."""
    pulls = dict.fromkeys(ties, 0.0)
    for seed in (start, *ties):
        frontier = [(0.0, 0, seed)]
        while frontier:
            region = heappop(frontier)[2]
            if pulls.pop(region, None) is not None:
                yield region
                for other, seconds in ties[region].items():
                    if other in pulls:
                        pulls[other] += seconds
                        heappush(frontier, (-pulls[other], -len(pulls), other))


def renumbered(posts: dict[str, int], present: dict[str, int], workers: int) -> dict[str, int]:
    """The same groups, each given to the worker that already holds most of it."""
    overlaps = Counter((group, present[region]) for region, group in posts.items())
    free, given = set(range(1, workers + 1)), {}
    for (group, worker), _ in overlaps.most_common():
        if group not in given and worker in free:
            given[group] = worker
            free.remove(worker)
    given |= {group: free.pop() for group in set(posts.values()) - given.keys()}
    return {region: given[group] for region, group in posts.items()}


class Plan:
    """Regions on workers, and the seconds that each worker would have spent with them."""

    def __init__(
        self,
        posts: dict[str, int],
        workers: int,
        loads: dict[str, float],
        ties: Ties,
    ) -> None:
        self.posts = dict(posts)
        self._loads = loads
        self._ties = ties
        self._seconds = dict.fromkeys(range(1, workers + 1), 0.0)
        for region, worker in posts.items():
            self._seconds[worker] += self._burden(self._pulls(region), region, worker)

    def longest(self) -> float:
        """Every barrier waits for the busiest worker."""
        return max(self._seconds.values())

    def improving(self) -> Iterator[None]:
        """Makes the moves that help, best first. It pauses often, for the sake of a frame."""
        for _ in range(_PASSES):
            offers = []
            for region in self.posts:
                gain, worker = self._best_move(region)
                offers.append((gain, region, worker))
                yield
            offers.sort(reverse=True)
            improved = False
            for gain, region, _ in offers:
                if gain > 0:
                    improved |= self._try([(region, self._best_move(region)[1])])
                    yield
            if not improved and not self._swap(offers[:_SWAP_CANDIDATES]):
                return

    def _swap(self, offers: list[tuple[float, str, int]]) -> bool:
        """Two large regions can gain by changing places, though either move alone would lose."""
        return any(
            self._try([(one, to), (other, back)])
            for (_, one, to), (_, other, back) in combinations(offers, 2)
            if self.posts[one] == back and self.posts[other] == to
        )

    def _best_move(self, region: str) -> tuple[float, int]:
        """The gain and the worker, among those of its neighbours and the idlest of the rest."""
        pulls, home = self._pulls(region), self.posts[region]
        idlest = min((seconds, w) for w, seconds in self._seconds.items() if w != home)[1]
        return max((self._weigh(pulls, region, w)[0], w) for w in {*pulls, idlest} - {home})

    def _try(self, moves: list[tuple[str, int]]) -> bool:
        """Makes the moves if together they help."""
        undo = [(region, self.posts[region]) for region, _ in reversed(moves)]
        if sum(self._move(*move) for move in moves) > _LEAST_GAIN * self.longest() ** 2:
            return True
        for move in undo:
            self._move(*move)
        return False

    def _move(self, region: str, worker: int) -> float:
        home = self.posts[region]
        gain, self._seconds[home], self._seconds[worker] = self._weigh(
            self._pulls(region), region, worker
        )
        self.posts[region] = worker
        return gain

    def _weigh(self, pulls: dict[int, float], region: str, to: int) -> tuple[float, float, float]:
        """A move's gain, and the seconds of the worker it leaves and of the one it joins.

        The gain is the fall in the sum of squares, which rewards both evenness and less mail.
        """
        home = self.posts[region]
        source, target = self._seconds[home], self._seconds[to]
        left = source - self._burden(pulls, region, home) + pulls.get(home, 0.0)
        joined = target + self._burden(pulls, region, to) - pulls.get(to, 0.0)
        return source**2 + target**2 - left**2 - joined**2, left, joined

    def _burden(self, pulls: dict[int, float], region: str, worker: int) -> float:
        return self._loads[region] + sum(pulls.values()) - pulls.get(worker, 0.0)

    def _pulls(self, region: str) -> dict[int, float]:
        """A region's ties, added up by the worker at their other end."""
        pulls: dict[int, float] = {}
        for other, seconds in self._ties.get(region, {}).items():
            worker = self.posts[other]
            pulls[worker] = pulls.get(worker, 0.0) + seconds
        return pulls
