"""Declarations as data and back. Reading imports nothing, and builds only attrs records."""

from collections import deque
from collections.abc import Mapping
from typing import Any

import attrs


class NotData(ValueError):
    """A declaration holds code, or names a record that the program no longer has."""


def to_data(value: object) -> Any:
    """Scalars stay as they are; anything else is a list that begins with what it is."""
    kind = type(value)
    if value is None or kind in (str, int, float, bool):
        return value
    if isinstance(value, (tuple, list)):
        return ["tuple" if isinstance(value, tuple) else "list", *map(to_data, value)]
    if isinstance(value, Mapping):
        return ["dict", *([to_data(key), to_data(item)] for key, item in value.items())]
    if attrs.has(kind):
        fields = {f.alias: to_data(getattr(value, f.name)) for f in attrs.fields(kind) if f.init}
        return ["record", kind.__module__, kind.__qualname__, fields]
    raise NotData(f"a {kind.__name__} cannot be stored")


class RecordReader:
    def __init__(self) -> None:
        self._classes = record_classes()
        self._by_name = {(cls.__module__, cls.__qualname__): cls for cls in self._classes}

    def read(self, data: Any) -> Any:
        match data:
            case ["tuple", *items]:
                return tuple(map(self.read, items))
            case ["list", *items]:
                return list(map(self.read, items))
            case ["dict", *pairs]:
                return {self.read(key): self.read(item) for key, item in pairs}
            case ["record", module, name, fields]:
                values = {field: self.read(item) for field, item in fields.items()}
                try:
                    return self._class(module, name)(**values)
                except TypeError as error:
                    raise NotData(f"a stored {name} no longer fits: {error}") from None
        return data

    def _class(self, module: str, name: str) -> type:
        if (cls := self._by_name.get((module, name))) is not None:
            return cls
        moved = [cls for cls in self._classes if cls.__qualname__ == name]
        if len(moved) != 1:
            raise NotData(f"the record {module}.{name} no longer exists")
        return moved[0]


def record_classes() -> list[type]:
    """Every attrs class that is already loaded. Of two with one name, the newer."""
    found: dict[tuple[str, str], type] = {}
    waiting, seen = deque[type]([object]), set[int]()
    while waiting:
        subclasses: list[type] = type.__subclasses__(waiting.popleft())
        for cls in subclasses:
            if id(cls) not in seen:
                seen.add(id(cls))
                waiting.append(cls)
                if "__attrs_attrs__" in vars(cls):
                    found[cls.__module__, cls.__qualname__] = cls
    return list(found.values())
