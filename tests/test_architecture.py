"""Holds the import directions that docs/architecture.md describes."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
ANALYSIS = ("readers", "rendering", "vision", "detection", "rating", "tips", "studies", "rules", "check.py")
HOSTS = tuple(
    f"companion_server.{part}" for part in ("cli", "server", "handlers", "install", "client", "edits", "reports")
)
NETWORK = ("aiohttp", "websockets", "socket", "http", "click")

FORBIDDEN = {
    "companion_server": ("model_export", "plugin_inkscape", "torch", "umap", "nltk"),
    "companion_server/vision": tuple(f"companion_server.{part}" for part in ("detection", "rating", "tips", "rules")),
    "companion_server/detection": tuple(f"companion_server.{part}" for part in ("rating", "tips", "rules")),
    "companion_server/handlers": ("aiohttp", "websockets", "companion_server.server", "companion_server.cli"),
    "plugin_inkscape": ("companion_server", "model_export", "numpy", "PIL"),
}


def imports_under(place):
    path = ROOT / place
    for source in path.rglob("*.py") if path.is_dir() else [path]:
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((source.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield from ((source.name, f"{node.module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize(
    ("place", "forbidden"), [*FORBIDDEN.items(), *((f"companion_server/{part}", HOSTS + NETWORK) for part in ANALYSIS)]
)
def test_imports_point_one_way(place, forbidden):
    found = list(imports_under(place))
    assert found
    assert [(file, name) for file, name in found if f"{name}.".startswith(tuple(f"{one}." for one in forbidden))] == []
