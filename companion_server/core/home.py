"""Where Glyphwise keeps its files."""

import os
from pathlib import Path

import platformdirs

SHIPPED_MODELS = Path(__file__).parents[1] / "models"


def home() -> Path:
    """The folder for the key, the plugins, downloaded models and the team's data. It may not exist yet."""
    named = os.environ.get("GLYPHWISE_HOME")
    return Path(named).expanduser().absolute() if named else platformdirs.user_data_path("glyphwise", appauthor=False)
