"""Scenes that Gaff's tests share."""

from society_scenes import two_shores


def stage(create, *others, **settings):
    """The mill in the east and the inn in the west, with the director on."""
    return two_shores(create, ["gaff", *others], **settings)


def counted(world, id, mtb="never", **fields):
    """A storylet that counts its firings in the fact of the same name."""
    world.gaff.storylet(id, mtb=mtb, then=f"fact:{id}+=1", **fields)


def fired(world):
    return [(entry.time, entry.id) for entry in world.gaff.history()]
