"""Rewrites the gate's floors and reference outputs from what this checkout gives, and names what got worse."""

from pathlib import Path
from tempfile import TemporaryDirectory

from accuracy.installation import default_installation
from accuracy.measures import MEASURES
from tests.accuracy import drawn_data, floors, reference

if __name__ == "__main__":
    with default_installation(), TemporaryDirectory() as data:
        drawn_data.draw(Path(data))
        figures = {name: MEASURES[name].take(Path(data)) for name in floors.GATED}
        reference.write()
    for name, old in floors.read().items():
        for shortfall in floors.shortfalls(figures.get(name, {}), old):
            print(f"Did not meet the old floor: {name}, {shortfall}")
    floors.write(figures)
    print(f"Wrote {floors.FILE.name} and {reference.FILE.name}. Read their diff before you commit it.")
