"""Sees from the pixels that a dialog dims the rest of its screen, where no layer says so."""

from collections.abc import Sequence

import numpy as np

from companion_server.core.geometry import Box
from companion_server.layout.records import Layout, PlacedIcon

LIT = 215
"""Of 255. The lightest usual scrim takes white to about 205."""
DIALOG_SHARES = (0.02, 0.8)
"""Of its screen's area."""


def dimmed_by_dialogs(icons: Sequence[PlacedIcon], layout: Layout) -> set[PlacedIcon]:
    if layout.scene.source == "svg":
        return set()
    page = Box(0, 0, layout.scene.width, layout.scene.height)
    dialogs = {screen: _light_dialog_on(screen or page, layout) for screen in {icon.screen for icon in icons}}
    return {icon for icon in icons if (dialog := dialogs[icon.screen]) and not dialog.holds(*icon.box.centre)}


def _light_dialog_on(screen: Box, layout: Layout) -> Box | None:
    """The one solid block that holds all the light. A dark theme has light text all over."""
    lit = layout.scene.picture.render(screen, 1 / layout.density).max(axis=2) > LIT
    columns, rows = (np.flatnonzero(lit.any(axis=axis)).tolist() for axis in (0, 1))
    if not rows:
        return None
    block = Box.from_edges(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)
    is_dialog = DIALOG_SHARES[0] < block.area / lit.size < DIALOG_SHARES[1] and 2 * lit.sum() > block.area
    return block.scaled(layout.density).moved(screen.x, screen.y) if is_dialog else None
