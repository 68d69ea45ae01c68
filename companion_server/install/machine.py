"""The facts about a machine that decide where things go."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Machine:
    platform: str
    """As in `sys.platform`."""
    user_folder: Path
    environment: Mapping[str, str]
    root: Path = Path("/")

    @classmethod
    def here(cls) -> "Machine":
        return cls(sys.platform, Path.home(), os.environ)

    def named_folder(self, variable: str) -> Path | None:
        named = self.environment.get(variable)
        return Path(named).expanduser().absolute() if named else None

    @property
    def config_folder(self) -> Path:
        if self.platform == "win32":
            return self.named_folder("APPDATA") or self.user_folder / "AppData/Roaming"
        return self.named_folder("XDG_CONFIG_HOME") or self.user_folder / ".config"
