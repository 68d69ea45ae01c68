"""Asks the user's own language model for an infotip. Nothing else in Glyphwise sends any part of a design anywhere."""

import asyncio
from collections.abc import Sequence

from companion_server.core.errors import InputError
from companion_server.drafting.endpoint import complete
from companion_server.drafting.prompt import infotip_in, messages_for
from companion_server.store.own_model import SET_IT, OwnModel, load_own_model
from companion_server.store.team import Team


def chosen_model() -> OwnModel:
    if model := load_own_model():
        return model
    raise InputError(f"No model is set, so nothing was sent; set yours with `{SET_IT}`.")


async def draft(label: str, menu: str, screen: str, nearby: Sequence[str], team: Team) -> str:
    if not label.strip():
        raise InputError("A draft needs a label.")
    model = chosen_model()
    messages = await asyncio.to_thread(messages_for, label, menu, screen, nearby, team)
    return infotip_in(await complete(model, messages), label, team)
