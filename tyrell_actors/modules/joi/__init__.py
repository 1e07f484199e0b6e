"""Joi: a language model speaks for a person. It never changes the world."""

from tyrell_actors.modules.joi.module import Joi
from tyrell_actors.modules.joi.openai_chat import OpenAIChat
from tyrell_actors.modules.joi.views import ProviderError, Request, Spoken

__all__ = ["MODULE", "OpenAIChat", "ProviderError", "Request", "Spoken"]

MODULE = Joi
