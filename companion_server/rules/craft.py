"""What the rules about an icon's size, place, weight and set share."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from companion_server.layout.records import PlacedIcon
from companion_server.rules.neighbours import AmongNeighbours
from companion_server.rules.rule import Design, Fault
from companion_server.wanted import OtherPlace


def once_each(design: Design, fault_of: Callable[[AmongNeighbours], Fault | None]) -> Iterable[Fault]:
    """An icon is in a row and a column, and a table repeats it: all its copies that are at fault share one finding."""
    faults: defaultdict[int, dict[PlacedIcon, Fault]] = defaultdict(dict)
    for among in design.neighbourhoods:
        if among.icon not in faults[among.icon.drawing_id] and (fault := fault_of(among)):
            faults[among.icon.drawing_id][among.icon] = fault
    for of_drawing in filter(None, faults.values()):
        first = next(iter(of_drawing.values()))
        places = [fault.wanted for fault in of_drawing.values() if isinstance(fault.wanted, OtherPlace)]
        boxes = {icon: box for place in places for icon, box in place.boxes.items()}
        yield replace(first, subjects=[*of_drawing], wanted=replace(places[0], boxes=boxes) if places else first.wanted)
