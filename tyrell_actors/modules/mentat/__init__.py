"""Mentat: expands a chosen task into steps, and tries another way when one fails.

Other modules offer a task like any action, or start one with `plans.begin`, which also takes steps
made on the spot. `search.find_route` says how to get an item. `MentatHooks` is what they can hear.
"""

from tyrell_actors.modules.mentat.module import MentatModule

MODULE = MentatModule
