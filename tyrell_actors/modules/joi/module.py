"""How Joi plugs into the engine: as a face, with no state and no hook."""

from tyrell_actors.module import Module
from tyrell_actors.modules.joi.face import JoiFace


class Joi(Module):
    name = JoiFace.namespace
    face = JoiFace
