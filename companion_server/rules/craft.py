"""What the rules about an icon's size, place, weight and set share."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from companion_server.layout.records import PlacedIcon
from companion_server.rules.rule import Fault
from companion_server.wanted import OtherPlace


def once_each(found: Iterable[Fault]) -> Iterable[Fault]:
    """An icon is in a row and a column, and a table repeats it: all its copies that are at fault share one finding."""
    faults: defaultdict[int, dict[PlacedIcon, Fault]] = defaultdict(dict)
    for fault in found:
        for icon in fault.icons:
            faults[icon.drawing_id].setdefault(icon, fault)
    for of_drawing in faults.values():
        first = next(iter(of_drawing.values()))
        places = [fault.wanted for fault in of_drawing.values() if isinstance(fault.wanted, OtherPlace)]
        boxes = {icon: box for place in places for icon, box in place.boxes.items()}
        yield replace(first, subjects=[*of_drawing], wanted=replace(places[0], boxes=boxes) if places else first.wanted)
