"""Scenes that Cityspeak's tests share."""

from society_scenes import two_shores


def street(create, *others, **settings):
    """Oda the smith and Bram at the mill in the east, and Wren at the inn in the west."""
    world = two_shores(create, ["cityspeak", *others], **settings)
    world.person("oda", home="mill", job={"id": "smith"}, tags="old")
    world.person("bram", home="mill")
    world.person("wren", home="inn")
    return world


def key(said):
    return None if said is None else said.key
