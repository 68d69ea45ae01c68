import pytest

from companion_server.core.marks import Marks
from companion_server.readers.svg import read_svg
from companion_server.store.team import Team
from companion_server.tasks.check import analyse


@pytest.fixture
def analysed():
    """Checks a 360x640 drawing. `icons` names layers as icons, `controls` makes buttons of texts, both by layer id."""

    def analysed(body, icons=None, controls=(), labels=None, prepare=None):
        page = '<rect width="360" height="640" fill="#fff"/>'
        beside = "".join(f'<text x="130" y="216">{label}</text>' for label in (labels or {}).values() if label)
        root = '<svg xmlns="http://www.w3.org/2000/svg" width="360" height="640" font-size="12">'
        scene = read_svg(f"{root}{page}{body}{beside}</svg>".encode(), "screen.svg")
        if prepare:
            prepare(scene)
        for layer, name in (icons or {}).items():
            scene.by_id[layer].marks = Marks(is_icon=True, name=name)
        for layer in controls:
            scene.by_id[layer].name, scene.by_id[layer].clickable = "button", True
        return analyse(scene, Team())

    return analysed
