"""Readers turn a design from any source into a Scene. Each is imported when first needed."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from companion_server.core.errors import InputError
from companion_server.readers.files import is_svg, read_bytes
from companion_server.readers.json_file import read_json

if TYPE_CHECKING:
    from companion_server.core.scene import Scene

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
DESIGN_SUFFIXES = (".svg", ".svgz", *PICTURE_SUFFIXES)


def read_file(path: Path, *, pixels_only: bool = False) -> "Scene":
    """An SVG with the images linked from its folder, or a picture with the layer tree saved beside it."""
    data = read_design_bytes(path)
    if path.suffix.lower() == ".json":
        return read_file(_picture_beside(path), pixels_only=pixels_only)
    if is_svg(data):
        from companion_server.readers.svg import read_svg
        from companion_server.rendering import renderer

        renderer.warm_up()
        scene = read_svg(data, path.name, folder=path.parent)
        if pixels_only:
            scene.roots = []
        return scene

    from companion_server.readers import figma, picture, rico

    tree_path = None if pixels_only else _beside(path, [".json"])
    tree = read_json(tree_path) if tree_path else None
    if figma.is_figma_tree(tree):
        return figma.read_figma(data, tree, path.name)
    if rico.is_rico_tree(tree):
        return rico.read_rico(data, tree, path.name)
    return picture.read_picture(data, path.name)


def read_design_bytes(path: Path) -> bytes:
    """Of a path that `find_designs` gave."""
    if os.path.isdir(path) and not any(_designs_under(path)):  # noqa: PTH112 - `Path.is_dir` raises on a locked folder
        raise InputError(f"{path} is a folder with no SVG, PNG, JPEG or WebP file in it.")
    if path.suffix.lower() == ".fig":
        raise InputError(f"{path.name} is in Figma's own format; use the Figma plugin, or export the frame as SVG.")
    return read_bytes(path)


def find_designs(paths: Iterable[Path]) -> list[Path]:
    """The paths in order, each folder replaced by the designs in and below it.

    A path that is missing, or a folder with no design, stays, so that reading it gives its own message in its turn.
    """
    return [design for path in paths for design in sorted(_designs_under(path)) or [path]]


def _designs_under(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and name not in ("node_modules", "__MACOSX")]
        for name in files:
            if name.lower().endswith(DESIGN_SUFFIXES) and not name.startswith("."):
                yield Path(parent, name)


def _beside(path: Path, suffixes: Iterable[str]) -> Path | None:
    spellings = (path.with_suffix(spelling) for suffix in suffixes for spelling in (suffix, suffix.upper()))
    return next((sibling for sibling in spellings if sibling.is_file()), None)


def _picture_beside(tree_path: Path) -> Path:
    if picture_path := _beside(tree_path, PICTURE_SUFFIXES):
        return picture_path
    raise InputError(
        f"{tree_path.name} has no picture beside it; export the frame as {tree_path.stem}.png into the same folder."
    )
