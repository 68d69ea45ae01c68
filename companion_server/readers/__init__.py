"""Readers turn a design from any source into a Scene. Each is imported when first needed."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from companion_server.core.errors import InputError
from companion_server.core.geometry import Box
from companion_server.readers.files import check_size, decode_text, is_svg, read_bytes
from companion_server.readers.foreign import refuse_by_name
from companion_server.readers.json_file import decode_json

if TYPE_CHECKING:
    from companion_server.core.scene import Scene

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
DESIGN_SUFFIXES = (".svg", ".svgz", *PICTURE_SUFFIXES)


def read_design(
    data: bytes,
    name: str,
    sidecar: bytes | None = None,
    *,
    pixels_only: bool = False,
    area: Box | Sequence[str] | None = None,
    page: int | None = None,
    folder: Path | None = None,
) -> "Scene":
    """Any design, by the reader that its content calls for. No file is opened unless `folder` is given.

    `sidecar` is the `.json` saved beside a picture. `area`, `page` and `folder` are those of `read_svg`.
    """
    refuse_by_name(name)
    check_size(data, name)
    if is_svg(data):
        from companion_server.readers.svg import read_svg
        from companion_server.rendering import renderer

        renderer.warm_up()
        scene = read_svg(data, name, area=area, page=page, folder=folder)
        return replace(scene, roots=[]) if pixels_only else scene

    from companion_server.readers import figma, picture, rico

    if sidecar is None or pixels_only:
        return picture.read_picture(data, name)
    tree_name = f"{PurePath(name).stem}.json"
    try:
        tree = decode_json(decode_text(sidecar, tree_name), tree_name)
        if figma.is_figma_tree(tree):
            return figma.read_figma(data, tree, name)
        if rico.is_rico_tree(tree):
            return rico.read_rico(data, tree, name)
    except InputError as error:
        return _without_tree(picture.read_picture(data, name), tree_name, error)
    return picture.read_picture(data, name)


def read_file(path: Path, *, pixels_only: bool = False) -> "Scene":
    """An SVG with the images linked from its folder, or a picture with the layer tree saved beside it."""
    data = read_design_bytes(path)
    if path.suffix.lower() == ".json" and (picture_path := _beside(path, PICTURE_SUFFIXES)):
        return read_file(picture_path, pixels_only=pixels_only)
    sidecar = None
    if not (pixels_only or is_svg(data)) and (tree_path := _beside(path, [".json"])):
        try:
            sidecar = read_bytes(tree_path)
        except InputError as error:
            return _corrected(_without_tree(read_design(data, path.name), tree_path.name, error), path)
    return _corrected(read_design(data, path.name, sidecar, pixels_only=pixels_only, folder=path.parent), path)


def _corrected(scene: "Scene", path: Path) -> "Scene":
    from companion_server.protocol.designs import CORRECTIONS_SUFFIX

    if not os.path.isfile(corrections := path.with_name(path.name + CORRECTIONS_SUFFIX)):  # noqa: PTH113 - too long a name raises
        return scene
    from companion_server.readers.corrections import with_corrections

    return with_corrections(scene, corrections)


def _without_tree(scene: "Scene", tree_name: str, error: InputError) -> "Scene":
    """A layer tree that cannot be used does not keep its picture from being checked."""
    from companion_server.core.scene import Omission

    what = f"Only the pixels were checked, and not the layers in {tree_name}. {error}"
    return replace(scene, omissions=[*scene.omissions, Omission(what, "If it is no layer tree, rename it.")])


def read_design_bytes(path: Path) -> bytes:
    """The content of a path that `find_designs` gave."""
    if os.path.isdir(path) and not any(designs_under(path)):  # noqa: PTH112 - `Path.is_dir` raises on a locked folder
        raise InputError(f"{path} is a folder with no SVG, PNG, JPEG or WebP file in it.")
    refuse_by_name(path.name)
    return read_bytes(path)


def find_designs(paths: Iterable[Path]) -> list[Path]:
    """The paths in order, each folder replaced by the designs in and below it.

    A path that is missing, or a folder with no design, stays, so that reading it gives its own message in its turn.
    """
    return [design for path in paths for design in sorted(map(Path, designs_under(path))) or [path]]


def designs_under(folder: Path) -> Iterator[str]:
    """The paths of the SVGs and pictures in and below the folder, in no order."""
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and name not in ("node_modules", "__MACOSX")]
        for name in files:
            if name.lower().endswith(DESIGN_SUFFIXES) and not name.startswith("."):
                yield parent + os.sep + name


def _beside(path: Path, suffixes: Iterable[str]) -> Path | None:
    spellings = (path.with_suffix(spelling) for suffix in suffixes for spelling in (suffix, suffix.upper()))
    return next((sibling for sibling in spellings if sibling.is_file()), None)
