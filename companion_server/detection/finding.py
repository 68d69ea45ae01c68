"""From a Scene to its icons, and to the text around them where that is not live."""

from companion_server.core.scene import Layer, Scene
from companion_server.detection.confirming import confirm
from companion_server.detection.density import detect_at_own_density
from companion_server.detection.detector import Candidate, detect
from companion_server.detection.doubts import with_doubts
from companion_server.detection.found import Detection
from companion_server.detection.layer_index import LayerIndex, shown_layers
from companion_server.detection.patches import OVERLAP_PX
from companion_server.detection.reading import with_text_read


def find_icons(scene: Scene) -> Detection:
    """The icons without their second opinions, which take longer than all the rest."""
    layers = shown_layers(scene)
    density, candidates = _candidates(scene, layers)
    index = LayerIndex(scene, layers, density)
    return with_doubts(with_text_read(Detection(index, tuple(confirm(candidates, index)))))


def _candidates(scene: Scene, layers: list[Layer]) -> tuple[float, list[Candidate]]:
    pages = [box.grown(OVERLAP_PX) for box in scene.selected] or scene.pages_shown
    density, found = detect_at_own_density(scene, layers, pages[0])
    return density, found + [one for page in pages[1:] for one in detect(scene, layers, page, density)]
