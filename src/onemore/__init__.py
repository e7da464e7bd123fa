"""A table companion for three sets of old-school house rules.

The names in `__all__` are the whole Python API. Everything else may change between releases.
"""

from os import PathLike
from typing import Any

__all__ = ["run"]


def run(campaign: str | PathLike[str], line: str) -> dict[str, Any]:
    """Gives one command as the GM, `new` included, and returns what `--json` would print."""
    from pathlib import Path

    from onemore.processes import EMBEDDED
    from onemore.ui.cli import serve, starting  # noqa: F401  (they define commands)
    from onemore.ui.cli.shell_host import ShellHost

    EMBEDDED.set()
    with ShellHost(Path(campaign), waits=True) as host:
        return host.run(line).json()
