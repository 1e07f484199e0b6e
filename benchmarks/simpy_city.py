#!/usr/bin/env python3
"""The stated baseline: the core's rules for deciding on SimPy, for cities from make_city.py.

    simpy_city.py city.json --days 7

It is what a capable Python programmer would write instead of adopting an engine:
lazy needs, cached nearest places, one process per person. It keeps no log, history,
hash or decision record. It prints its speed and how many times a day the average
person starts each action, which the engine should match on the same file.
"""

import argparse
import heapq
import json
import math
import random
import time
from collections import Counter, defaultdict
from itertools import islice, pairwise

import simpy

DAY = 1440


def clamp(x, low=0.0, high=1.0):
    return low if x < low else high if x > high else x


def within(hours, t):
    hour = t % DAY / 60
    return (
        hours[0] <= hour < hours[1] if hours[0] < hours[1] else hour >= hours[0] or hour < hours[1]
    )


def consider(rule, person, now):
    value = now % DAY / 60 if rule["input"] == "hour" else person.traits[rule["input"][6:]]
    low, high = rule.get("range", (0, 1))
    x, curve = clamp((value - low) / (high - low)), rule.get("curve")
    if curve == "smooth":
        x = x * x * (3 - 2 * x)
    elif curve:
        (x0, y0), (x1, y1) = next(pair for pair in pairwise(curve) if x <= pair[1][0])
        x = y0 + (y1 - y0) * (x - x0) / (x1 - x0)
    low, high = rule.get("out", (0, 1))
    return low + (high - low) * x


class Place:
    def __init__(self, row):
        self.id, self.region, self.hours = row["id"], row["region"], row.get("hours")
        self.tags, self.quality = row.get("tags", ()), row.get("quality", 1.0)
        self.free = dict(row.get("slots", {}))
        self.links, self.nearest, self.distance = [], {}, {}

    def outward(self):
        frontier, seen = [(0.0, self.id, self)], set()
        while frontier:
            minutes, name, place = heapq.heappop(frontier)
            if name not in seen:
                seen.add(name)
                yield place, minutes
                for other, more in place.links:
                    heapq.heappush(frontier, (minutes + more, other.id, other))

    def hub(self):
        """A dead end borrows its one neighbour's routes."""
        return self.links[0] if len(self.links) == 1 else (self, 0.0)

    def tagged(self, tag):
        if tag not in self.nearest:
            hub, step = self.hub()
            if hub is self:
                found = list(islice((pair for pair in self.outward() if tag in pair[0].tags), 4))
            else:
                found = [(self, 0.0)] if tag in self.tags else []
                found += [
                    (place, minutes + step)
                    for place, minutes in hub.tagged(tag)
                    if place is not self
                ]
            self.nearest[tag] = found[:4]
        return self.nearest[tag]

    def minutes_to(self, other):
        if other is self:
            return 0.0
        (near, out), (far, back) = self.hub(), other.hub()
        if far not in near.distance:
            near.distance[far] = next(minutes for place, minutes in near.outward() if place is far)
        return out + near.distance[far] + back


class Action:
    def __init__(self, row):
        self.id, self.at, self.slot, self.hours = (
            row["id"],
            row["at"],
            row.get("slot"),
            row.get("hours"),
        )
        self.tag = self.at[4:] if self.at.startswith("tag:") else None
        self.minutes = row["minutes"] if isinstance(row["minutes"], list) else [row["minutes"]] * 2
        self.relieves, self.rates = row.get("relieves", {}), row.get("rates", {})
        self.base, self.rules = row.get("base", 0.0), row.get("considerations", ())
        self.free, self.sleep = row.get("rank", 0) >= 0, "sleep" in row.get("tags", ())


class Person:
    def __init__(self, city, row):
        self.city, self.env, self.traits = city, city.env, row["traits"]
        self.home = self.place = city.places[row["home"]]
        self.routine, self.job = row["routine"], row.get("job")
        self.levels = {
            name: row["needs"].get(name, need["start"]) for name, need in city.needs.items()
        }
        self.settled = self.env.now
        self.habits = defaultdict(lambda: [1.0, 1.0])
        self.barred, self.last, self.last_end = {}, None, 0.0
        self.doing, self.start, self.end = None, 0.0, 0.0

    def raw_levels(self):
        hours, rates = (self.env.now - self.settled) / 60, self.doing.rates if self.doing else {}
        rise = self.city.rise
        return {n: min(1.0, v + rise[n] * rates.get(n, 1) * hours) for n, v in self.levels.items()}

    def levels_now(self):
        levels = self.raw_levels()
        if self.doing:
            done = (self.env.now - self.start) / (self.end - self.start) * self.place.quality
            for need, relief in self.doing.relieves.items():
                levels[need] = clamp(levels[need] - relief * done)
        return levels

    def timetable(self):
        """Return the (action, place, rank, until) required now, and the next boundary."""
        now, required = self.env.now, []
        today = now // DAY * DAY
        wake, bed = (today + entry[0] * 60 for entry in self.routine)
        boundary = wake if now < wake else bed if now < bed else wake + DAY
        if not wake <= now < bed:
            required.append((self.city.actions["sleep"], self.home, 1, boundary))
        if self.job and now // DAY % 7 in self.job["days"]:
            for shift in self.job["shifts"]:
                begin, end = today + shift[0] * 60, today + shift[1] * 60
                if begin <= now < end:
                    required.append(
                        (self.city.actions["work"], self.city.places[self.job["place"]], 2, end)
                    )
                if now < end:
                    boundary = min(boundary, begin if now < begin else end)
        return required, boundary

    def possible(self, action, place, arrival):
        if action.hours and not within(action.hours, arrival):
            return False
        if place.hours and not within(place.hours, arrival):
            return False
        if action.slot and place.region == self.place.region and place.free[action.slot] == 0:
            return self.doing is not None and self.doing.slot == action.slot and self.place is place
        return True

    def decide(self):
        city, now, levels, options = self.city, self.env.now, self.levels_now(), []
        offers = [
            (a, [(p, self.place.minutes_to(p))], rank, until)
            for a, p, rank, until in self.timetable()[0]
        ]
        at_home = [(self.home, self.place.minutes_to(self.home))]
        offers += [
            (a, self.place.tagged(a.tag) if a.tag else at_home, 0, None) for a in city.free_actions
        ]
        for action, places, asked_rank, until in offers:
            habit = self.habits[action]
            factor = (habit[0] + habit[1]) / 2
            for rule in action.rules:
                factor *= consider(rule, self, now)
            if not until and action is self.last and now - self.last_end < 90 and not action.sleep:
                factor *= 0.75
            for place, minutes in places:
                if self.barred.get((action, place), 0) > now or not self.possible(
                    action, place, now + minutes
                ):
                    continue
                base, rank = action.base + (1 if until else 0), asked_rank
                for need, amount in action.relieves.items():
                    level = min(1.0, levels[need] + city.rise[need] * minutes / 60)
                    relief = amount * place.quality
                    base += level * math.sqrt(level) * min(relief, max(level, 0.05))
                    if level >= city.urgent[need] and relief >= 0.3 and not until:
                        rank = max(
                            rank, round(2.5 + (level - 0.97) * 10, 3) if level >= 0.97 else 1.5
                        )
                weight = base * factor / (1 + minutes / 30)
                if action is self.doing and place is self.place:
                    weight *= 1.15
                if weight > 0:
                    options.append((rank, weight, action, place, minutes, until))
        city.decisions += 1
        options.sort(key=lambda option: option[:2], reverse=True)
        best = [o for o in options[:3] if o[0] == options[0][0] and o[1] >= 0.25 * options[0][1]]
        return city.random.choices(best, [option[1] ** 2 for option in best])[0]

    def next_urge(self):
        soonest = math.inf
        for need, level in self.raw_levels().items():
            urgent, rate = (
                self.city.urgent[need],
                self.city.rise[need] * self.doing.rates.get(need, 1),
            )
            if urgent <= 1 and level < 1 and need not in self.doing.relieves:
                mark = urgent if level < urgent else 0.97 if level < 0.97 else 1.0
                soonest = min(soonest, self.env.now + max(1.0, (mark - level) / rate * 60))
        return soonest

    def stay_busy(self, option, end, interruptible=True):
        """Wait until `end`; return the option that cuts the wait short, if any."""
        rank, _, action, place, _, until = option
        while True:
            check = min(self.timetable()[1], self.next_urge() if self.doing else math.inf)
            if not interruptible or check > end - 0.01:
                yield self.env.timeout(end - self.env.now)
                return None
            yield self.env.timeout(check - self.env.now)
            pick = self.decide()
            if pick[0] > rank and pick[2] is action and pick[3] is place:
                rank = pick[0]
            elif pick[0] > rank or (until and self.env.now >= until):
                return pick

    def finish(self):
        action, before = self.doing, self.raw_levels()
        done = (self.env.now - self.start) / (self.end - self.start)
        self.levels, self.settled, self.doing = self.levels_now(), self.env.now, None
        self.last, self.last_end = action, self.env.now
        if action.slot:
            self.place.free[action.slot] += 1
        expected = sum(
            before[n] ** 1.5 * r * self.place.quality * done for n, r in action.relieves.items()
        )
        if done > 0.2:
            got = sum(before[n] ** 1.5 * (before[n] - self.levels[n]) for n in action.relieves)
            habit = self.habits[action]
            fast = habit[0] + 0.25 * ((min(got / expected, 2) if expected > 1e-6 else 1) - 1)
            habit[0] = clamp(fast + 0.02 * (1 - fast), 0.25, 4)
            habit[1] = clamp(habit[1] + 0.05 * (habit[0] - habit[1]), 0.25, 4)

    def live(self):
        env, option = self.env, None
        while True:
            option = option or self.decide()
            _, _, action, place, minutes, until = option
            if place is not self.place:
                left, local = env.now, place.region == self.place.region
                switched = yield from self.stay_busy(option, left + minutes, interruptible=local)
                if env.now - left >= minutes / 2:
                    self.place = place
                if switched:
                    option = (*switched[:4], self.place.minutes_to(switched[3]), switched[5])
                    continue
                if (until and env.now >= until) or (not local and self.outranked(option)):
                    option = None
                    continue
            if not self.possible(action, place, env.now):
                self.barred[action, place], option = env.now + 15, None
                continue
            if action.slot:
                place.free[action.slot] -= 1
            minutes = self.city.random.uniform(*action.minutes)
            self.levels, self.settled = self.raw_levels(), env.now
            self.doing, self.start = action, env.now
            self.end = env.now + (max(until - env.now, min(minutes, 5)) if until else minutes)
            self.city.started[action.id] += 1
            option = yield from self.stay_busy(option, self.end)
            self.finish()

    def outranked(self, option):
        return any(rank > option[0] for _, _, rank, _ in self.timetable()[0])


class City:
    def __init__(self, file):
        self.env, self.random = simpy.Environment(file["start"]), random.Random(file["seed"])
        self.needs = {row["id"]: row for row in file["needs"]}
        self.rise = {name: row["rise"] for name, row in self.needs.items()}
        self.urgent = {name: row.get("urgent", 0.85) for name, row in self.needs.items()}
        self.places = {row["id"]: Place(row) for row in file["places"]}
        for a, b, minutes in file["links"]:
            self.places[a].links.append((self.places[b], minutes))
            self.places[b].links.append((self.places[a], minutes))
        self.actions = {row["id"]: Action(row) for row in file["actions"]}
        self.free_actions = [action for action in self.actions.values() if action.free]
        self.decisions, self.started = 0, Counter()
        self.people = [Person(self, row) for row in file["people"]]
        for person in self.people:
            self.env.process(person.live())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--days", type=float, default=7)
    args = parser.parse_args()
    with open(args.file, encoding="utf-8") as source:
        city = City(json.load(source))
    began = time.perf_counter()
    city.env.run(city.env.now + args.days * DAY)
    seconds, person_days = time.perf_counter() - began, len(city.people) * args.days
    report = {
        "seconds": round(seconds, 3),
        "person_days_per_second": round(person_days / seconds),
        "decisions_per_person_day": round(city.decisions / person_days, 2),
        "starts_per_person_day": {
            a: round(n / person_days, 3) for a, n in sorted(city.started.items())
        },
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
