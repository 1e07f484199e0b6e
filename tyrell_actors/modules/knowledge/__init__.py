"""Knowledge: what people have learnt, how they take it, and how news gets about.

Inside a region, other modules use `ctx.world.knowledge`, which checks its arguments and reaches
anyone. On hot paths they import the rules, which take a `Person` of the running region and trust
their arguments:

- `items`: `make_item`, and the `Item` that it returns.
- `learning`: `learn` and `forget`.
- `recall`: `holds`, `items_of`, `newest`, `holdings_of` and `uppermost`.
- `emotions`: `emotions_of`, `stir`, `personality_of` and `tiredness_of`.
- `news`: `tell` and `announce`.

A module hears of what is learnt through `module.KnowledgeHooks`. Nothing spreads until a kind is
declared with `world.knowledge.kind`.
"""

from tyrell_actors.modules.knowledge.module import Knowledge

MODULE = Knowledge
