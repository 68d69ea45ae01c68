"""Which handler takes which request. Importing this loads the whole analysis, so the server does it on a thread."""

from collections.abc import Callable
from typing import Any

from companion_server.handlers import checking, fixing, icons, library, open_files, tooltips
from companion_server.handlers.job import Job
from companion_server.protocol import requests
from companion_server.protocol.replies import Reply
from companion_server.tasks import check

HANDLERS: dict[type, Callable[[Any, Job], Reply]] = {
    requests.Check: checking.check,
    requests.CheckReport: checking.check_report,
    requests.FixFindings: fixing.fix_findings,
    requests.RunMenu: checking.run_menu,
    requests.ListChoices: icons.choices,
    requests.Rate: icons.rate,
    requests.Compare: icons.compare,
    requests.SetReport: icons.set_report,
    requests.SuggestTip: tooltips.tip,
    requests.SuggestLayerTip: tooltips.layer_tip,
    requests.FillTooltips: tooltips.fill_tooltips,
    requests.Remember: tooltips.remember,
    requests.AskWordingState: tooltips.wording_state,
    requests.HandOff: tooltips.hand_off,
    requests.ShowLibrary: library.show,
    requests.ChooseLibrary: library.choose,
    requests.RemoveLibrary: library.remove,
    requests.FindIconsFolder: library.find_icons_folder,
    requests.LendLibrary: library.lend,
    requests.DrawPart: open_files.draw_part,
    requests.SaveCorrections: open_files.save_corrections,
    requests.PlaceCorrections: open_files.place_corrections,
}


def handle(request: requests.Request, job: Job) -> Reply:
    return HANDLERS[type(request)](request, job)


def warm_up() -> None:
    """Loads what a first answer needs. Every call waits for this, so the tips' library is left to the first tip."""
    check.warm_up(tips=False)
