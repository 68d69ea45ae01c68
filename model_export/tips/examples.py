"""Our suggestions for designs and labels, each with its evidence and a judge's verdict."""

from collections.abc import Iterable, Iterator
from math import dist
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from companion_server.core.scene import Scene
from companion_server.layout.records import Context, Layout
from companion_server.readers import read_file
from companion_server.readers.table import read_table
from companion_server.results.tips import Part
from companion_server.store.team import Team
from companion_server.tasks.check import layout_of
from companion_server.tips.confidence import Evidence
from companion_server.tips.in_scene import suggestions_in
from companion_server.tips.label_tips import label_tip

SAME_PLACE = 6
"""How far, in scene units, another detector may move an icon."""


class Example(Struct, kw_only=True):
    product: str
    """One product's examples are never split between fitting and measuring. A new one gets its folder's name."""
    source: str
    """A design's folder and name, or the product of a table's row."""
    at: str | tuple[int, int]
    """The label, or the centre of the icon."""
    said: str
    verdict: Literal["right", "wrong", "no control"] | None = None
    evidence: dict[str, float]

    @property
    def is_of_application(self) -> bool:
        """Whether it comes from a real application's own folder of designs, and not from a collection or a table."""
        return self.source.startswith(f"{self.product}/")

    def is_about(self, other: "Example") -> bool:
        if isinstance(self.at, str) or isinstance(other.at, str):
            return self.at == other.at
        return dist(self.at, other.at) <= SAME_PLACE


def judged_path(part: Part) -> Path:
    return Path(__file__).with_name(f"judged-{part}.jsonl")


def read_examples(part: Part) -> list[Example]:
    return msgspec.json.Decoder(Example).decode_lines(judged_path(part).read_bytes())


def write_examples(part: Part, examples: Iterable[Example]) -> None:
    judged_path(part).write_bytes(msgspec.json.Encoder().encode_lines(examples))


def renewed(known: list[Example], found: Iterable[Example], *, add: bool) -> list[Example]:
    """The known examples with today's evidence. A verdict holds while the text does, and "no control" for any text."""
    found = list(found)
    sources = {example.source for example in found}
    examples = [example for example in known if example.source not in sources]
    for example in found:
        same = (one for one in known if one.source == example.source and one.is_about(example))
        if judged := next((one for one in same if one.said == example.said or one.verdict == "no control"), None):
            examples.append(msgspec.structs.replace(judged, said=example.said, evidence=example.evidence))
        elif add:
            examples.append(example)
    return sorted(examples, key=lambda example: example.source)


def examples_in(path: Path) -> Iterator[tuple[Part, Example]]:
    """A table has the columns label, screen and product. A picture that has layers is also read without them."""
    if path.suffix != ".csv":
        source = f"{path.parent.name}/{path.stem}"
        yield from examples_of(_untitled(read_file(path)), source)
        if path.suffix == ".png" and path.with_suffix(".json").is_file():
            yield from examples_of(_untitled(read_file(path, pixels_only=True)), f"{source} as pixels")
        return
    rows = {
        (row["product"].rpartition("/")[2], row["screen"], row["label"]): None
        for row in read_table(path, ["label"], ["screen", "product"])
    }
    for product, screen, label in rows:
        tip, evidence = label_tip(label, Context(screen_title=screen), Team())
        if tip.infotip and not tip.familiar:
            yield "infotip", _example(product, f"{screen} / {label}", tip.infotip, evidence)


def examples_of(layout: Layout, source: str) -> Iterator[tuple[Part, Example]]:
    labels = set()
    for control, (tip, evidence, is_icon, _) in suggestions_in(layout, Team()):
        if evidence and is_icon:
            x, y = map(round, control.box.centre)
            yield "tooltip", _example(source, (x, y), tip.tooltip, evidence)
        elif tip.infotip and evidence and not tip.familiar and tip.label not in labels:
            labels.add(tip.label)
            yield "infotip", _example(source, tip.label, tip.infotip, evidence)


def _untitled(scene: Scene) -> Layout:
    """A control that has a title needs no guess, and so would give no example."""
    for layer in scene.layers:
        layer.title = ""
    return layout_of(scene, Team())


def _example(source: str, at: str | tuple[int, int], said: str, evidence: Evidence) -> Example:
    rounded = {name: round(value, 2) for name, value in evidence.items()}
    named = {name: value for name, value in rounded.items() if value}
    return Example(product=source.partition("/")[0], source=source, at=at, said=said, evidence=named)
