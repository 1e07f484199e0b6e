"""The street itself, drawn once."""

import math
import random

import pygame
from pygame import Color, Rect, Surface, draw
from town import BUILDINGS, STREET_LENGTH, Building

HEIGHT = 600
DOORSTEP = 400
"""Where the buildings stand."""
KERB = 452
WATERLINE = 536
SEAT_GAP = 38
INK, CREAM, GLOW, WOOD = Color("#2b2d42"), Color("#fdf6e3"), Color("#ffd98a"), Color("#6b4f3a")


def seat_x(place: Building, seat: int) -> float:
    return place.x + (seat - (place.seats - 1) / 2) * SEAT_GAP


def paint_street(font: pygame.Font) -> Surface:
    street, dice = Surface((STREET_LENGTH, HEIGHT), pygame.SRCALPHA), random.Random(3)
    for colour, base, swell in (("#a9c4c0", 270, 310), ("#8db3a0", 325, 190)):
        ridge = [
            (x, base + 26 * math.sin(x / swell + base)) for x in range(0, STREET_LENGTH + 1, 20)
        ]
        draw.polygon(street, colour, [(0, DOORSTEP), *ridge, (STREET_LENGTH, DOORSTEP)])
    street.fill("#dccbae", (0, DOORSTEP, STREET_LENGTH, KERB - DOORSTEP))
    street.fill("#a89f98", (0, KERB, STREET_LENGTH, WATERLINE - KERB))
    street.fill("#c2b397", (0, KERB, STREET_LENGTH, 4))
    street.fill("#3f6f8f", (0, WATERLINE, STREET_LENGTH, HEIGHT))
    street.fill("#6f6762", (0, WATERLINE - 4, STREET_LENGTH, 12))
    for _ in range(700):
        cobble = (dice.randrange(STREET_LENGTH), dice.randrange(KERB + 8, WATERLINE - 12), 16, 5)
        draw.rect(street, dice.choice(("#9d948d", "#b3aaa2")), cobble, border_radius=3)
    for _ in range(90):
        ripple = (dice.randrange(STREET_LENGTH), dice.randrange(WATERLINE + 14, HEIGHT), 30, 2)
        street.fill("#5f8fac", ripple)
    for x in range(0, STREET_LENGTH, 300):
        _lanterns(street, x, x + 300)
    for place in BUILDINGS.values():
        top = _STYLES[place.style](street, place)
        label = font.render(place.name, True, CREAM)
        board = label.get_rect(center=(place.x, top))
        draw.rect(street, INK, board.inflate(16, 8), border_radius=5)
        street.blit(label, board)
    return street


def _lanterns(street: Surface, left: int, right: int) -> None:
    street.fill(WOOD, (left - 2, 250, 4, DOORSTEP - 250))
    line = [
        (x, 254 + 30 * math.sin((x - left) / 300 * math.pi)) for x in range(left, right + 1, 15)
    ]
    draw.aalines(street, WOOD, False, line)
    for number, (x, y) in enumerate(line[1::2]):
        draw.ellipse(street, ("#e4572e", "#f2c14e")[number % 2], (x - 5, y, 10, 13))


def _house(street: Surface, place: Building, width: int = 170, height: int = 190) -> int:
    wall, colour = Rect(place.x - width // 2, DOORSTEP - height, width, height), Color(place.colour)
    street.fill(colour.lerp(INK, 0.45), (wall.right - 44, wall.top - 58, 18, 50))
    street.fill(colour, wall)
    street.fill(colour.lerp(INK, 0.2), (wall.left, wall.bottom - 12, width, 12))
    eaves = [(wall.left - 14, wall.top), (wall.left + 26, wall.top - 44)]
    eaves += [(wall.right - 26, wall.top - 44), (wall.right + 14, wall.top)]
    draw.polygon(street, colour.lerp(INK, 0.62), eaves)
    for y in (wall.top + 16, wall.bottom - 62):
        for x in (wall.left + 18, wall.right - 50):
            draw.rect(street, CREAM, (x - 3, y - 3, 38, 42), border_radius=4)
            street.fill(GLOW, (x, y, 32, 36))
            street.fill(CREAM, (x + 15, y, 2, 36))
    door = (place.x - 16, DOORSTEP - 60, 32, 60)
    draw.rect(street, WOOD, door, border_top_left_radius=14, border_top_right_radius=14)
    return wall.top + 78


def _awning(street: Surface, place: Building, width: int, top: int) -> None:
    for number, x in enumerate(range(place.x - width // 2, place.x + width // 2, 20)):
        colour = CREAM if number % 2 else Color(place.colour).lerp(INK, 0.25)
        draw.rect(
            street, colour, (x, top, 20, 26), 0, 0, border_bottom_left_radius=9,
            border_bottom_right_radius=9,
        )  # fmt: skip


def _cafe(street: Surface, place: Building) -> int:
    _house(street, place, 220, 166)
    _awning(street, place, 240, 300)
    for seat in range(place.seats):
        x = seat_x(place, seat)
        street.fill(WOOD, (x - 9, 426, 18, 4))
        street.fill(WOOD, (x - 2, 426, 4, 14))
    return 268


def _stalls(street: Surface, place: Building) -> int:
    for x in (-116, 0, 116):
        street.fill(WOOD, (place.x + x - 2, 310, 5, 90))
    _awning(street, place, 240, 296)
    street.fill("#a47a52", (place.x - 116, 370, 236, 30))
    for number, x in enumerate(range(place.x - 106, place.x + 112, 13)):
        draw.aacircle(street, ("#e4572e", "#8cb369", "#f2c14e")[number // 3 % 3], (x, 366), 7)
    return 282


def _trees(street: Surface, place: Building) -> int:
    for x in (place.x - 90, place.x + 90, place.x):
        street.fill(WOOD, (x - 7, 320, 14, 80))
        for dx, y, shade in ((-26, 308, 0.25), (26, 304, 0.15), (0, 276, 0)):
            draw.aacircle(street, Color(place.colour).lerp(INK, shade), (x + dx, y), 38)
        for dx, y in ((-30, 312), (-6, 268), (14, 296), (38, 314)):
            draw.aacircle(street, "#f2c14e", (x + dx, y), 5)
    return 222


def _pier(street: Surface, place: Building) -> int:
    x = place.x
    street.fill("#5f8fac", (x - 130, 372, 290, 28))
    hull = [(x - 100, 362), (x + 110, 362), (x + 80, 394), (x - 76, 394)]
    draw.polygon(street, place.colour, hull)
    street.fill(WOOD, (x - 2, 200, 5, 162))
    draw.polygon(street, CREAM, [(x + 8, 206), (x + 8, 350), (x + 96, 350)])
    draw.polygon(street, "#e4572e", [(x - 8, 240), (x - 8, 350), (x - 70, 350)])
    return 184


_STYLES = {"house": _house, "cafe": _cafe, "stalls": _stalls, "trees": _trees, "pier": _pier}
