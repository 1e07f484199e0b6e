"""Scenes that Joi's tests share."""

from society_scenes import two_shores

WRITTEN = "Fresh flour!"


def market(create, modules=("cityspeak", "joi"), **settings):
    """Oda at the mill, with a written line about trade, and Bram in another region."""
    world = two_shores(create, modules, **settings)
    world.person("oda", name="Oda", home="mill")
    world.person("bram", name="Bram", home="inn")
    if world.cityspeak is not None:
        world.cityspeak.line("cry", topic="trade", text=WRITTEN, once=True, when="chance:1")
    return world


def replying(reply):
    async def provider(request):
        return reply

    return provider
