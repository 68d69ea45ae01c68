"""What import-linter cannot hold, as its contracts in pyproject.toml cover packages only."""

import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent


def packages_imported_under(folder):
    for source in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_the_inkscape_extension_holds_no_analysis():
    imported = set(packages_imported_under(ROOT / "plugin_inkscape"))
    assert "inkex" in imported or "lxml" in imported
    assert imported.isdisjoint({"companion_server", "model_export", "numpy", "PIL"})


def test_few_modules_lie_loose():
    assert len(list((ROOT / "companion_server").glob("*.py"))) <= 5
