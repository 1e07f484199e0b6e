"""A world behind JSON-RPC, kept in SQLite. It needs the extra `serve`."""

try:
    from tyrell_actors.service.app import Service
except ModuleNotFoundError as missing:
    if (missing.name or "").partition(".")[0] not in ("anyio", "prometheus_client", "starlette"):
        raise
    raise ModuleNotFoundError(
        f"the service needs {missing.name}. Install it with: pip install 'tyrell-actors[serve]'",
        name=missing.name,
    ) from None

from tyrell_actors.service.database import DatabaseError
from tyrell_actors.service.limits import Limits
from tyrell_actors.service.recovery import ReplayWouldDiffer

__all__ = ["DatabaseError", "Limits", "ReplayWouldDiffer", "Service"]
