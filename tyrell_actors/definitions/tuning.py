"""Changes to settings during play. They are state, kept on the board."""

from collections.abc import Mapping
from typing import Any

import attrs

from tyrell_actors.definitions.schema import Wrong, read, read_some, show, to_plain
from tyrell_actors.definitions.types import Amount
from tyrell_actors.errors import suggest

TUNING = "tuning"


def tuned(settings: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Each module's settings with its changes applied. A save's stale ones are passed over."""
    result = dict(settings)
    for module, base in settings.items():
        names = attrs.fields_dict(type(base))
        current = {name: v for name, v in changes.get(module, {}).items() if name in names}
        if current:
            result[module] = attrs.evolve(base, **read_some(type(base), current, []))
    return result


def read_changes(
    settings: Mapping[str, Any], module: str, values: Mapping[str, Any], *, personal: bool
) -> dict[str, Any]:
    """`values` checked against a module's settings. None, which resets one, stays None."""
    if module not in settings:
        raise Wrong(f"there is no module {show(module)} to tune.{suggest(module, settings)}")
    fields = attrs.fields(type(settings[module]))
    allowed = {
        field.name: Amount if personal else field.type
        for field in fields
        if (field.metadata.get("personal") if personal else not field.metadata.get("fixed"))
    }
    changes = {}
    for name, value in values.items():
        if name not in allowed:
            scope = "for one person" if personal else "during play"
            problem = f"{module} has no setting {show(name)} that can be tuned {scope}."
            is_real = any(field.name == name for field in fields)
            raise Wrong(problem if is_real and not personal else problem + suggest(name, allowed))
        try:
            changes[name] = None if value is None else to_plain(read(allowed[name], value))
        except Wrong as wrong:
            raise wrong.under(name) from None
    return changes
