"""Files that designers have to hand but Glyphwise does not read, each with its next step."""

from pathlib import PurePath

from companion_server.core.errors import InputError

_EXPORT = "export it as SVG or PNG"
_PROGRAMS = {
    ".afdesign": "Affinity",
    ".ai": "Illustrator",
    ".cdr": "CorelDRAW",
    ".drawio": "draw.io",
    ".excalidraw": "Excalidraw",
    ".penpot": "Penpot",
    ".psd": "Photoshop",
    ".sketch": "Sketch",
    ".xcf": "GIMP",
    ".xd": "Adobe XD",
}
_FIGMA = "in Figma's own format; use the Figma plugin, or export the frame as SVG"
_BY_SUFFIX = {suffix: f"in {program}'s own format; {_EXPORT}" for suffix, program in _PROGRAMS.items()} | {
    ".fig": _FIGMA
}
_BY_START = {
    b"fig-kiwi": _FIGMA,
    b"%PDF": f"a PDF; {_EXPORT}",
    b"%!PS": f"PostScript; {_EXPORT}",
    b"PK\x03\x04": "a ZIP archive; unpack it, and open the files in it",
    b"version https://git-lfs": "a Git LFS pointer, not the file itself; fetch that with `git lfs pull`",
}
_ANDROID = "an Android drawable; export the icon as SVG or PNG from the design that it was made from"
_BY_ROOT = {
    **dict.fromkeys(("vector", "animated-vector", "adaptive-icon", "layer-list", "selector", "shape"), _ANDROID),
    **dict.fromkeys(("mxfile", "mxGraphModel"), _BY_SUFFIX[".drawio"]),
    "html": "a web page, not an SVG; download the image itself, or take a screenshot of the page",
}


def refuse_by_name(name: str) -> None:
    """Raises for a design program's own document, which need not be read to know that it is one."""
    if what := _BY_SUFFIX.get(PurePath(name).suffix.lower()):
        raise InputError(f"{name} is {what}.")


def not_a_picture(data: bytes, name: str) -> InputError:
    path = PurePath(name)
    if path.suffix.lower() == ".json":
        return InputError(
            f"{name} has no picture beside it; export the frame as {path.stem}.png, and keep the two together."
        )
    unknown = f"not an SVG, PNG, JPEG or WebP file; {_EXPORT}"
    return InputError(
        f"{name} is {next((what for start, what in _BY_START.items() if data.startswith(start)), unknown)}."
    )


def not_an_svg(root_tag: str, name: str) -> InputError:
    what = _BY_ROOT.get(root_tag, f"not an SVG: it starts with <{root_tag}>; {_EXPORT}")
    return InputError(f"{name} is {what}.")
