"""One of each request that does work on a design."""

from pathlib import Path

from companion_server.core.geometry import Box
from companion_server.protocol import requests
from companion_server.protocol.designs import IconFile, IconLayer, SvgDesign
from companion_server.protocol.edits import TooltipOptions
from companion_server.protocol.menu import CheckEntry
from companion_server.readers import read_design
from companion_server.readers.corrections import corrections_file

PHONE = SvgDesign(name="phone.svg", data=(Path(__file__).parents[2] / "examples" / "phone.svg").read_bytes())


def stroked(path, name="icon", function=None):
    stroke = f'<path d="{path}" fill="none" stroke="#000" stroke-width="2" stroke-linecap="round"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{stroke}</svg>'
    return IconFile(name=name, data=svg.encode(), function=function)


PLUS = stroked("M12 4v16M4 12h16", "plus", "add")
CROSS = stroked("M5 5l14 14M19 5 5 19", "cross", "close")

EVERY_REQUEST = [
    requests.ListChoices(),
    requests.Check(designs=[PHONE], thumbnails=True, preview=True, overlay="boxes", renames=True),
    requests.FixFindings(designs=[PHONE], chosen=[[]]),
    requests.CheckReport(designs=[PHONE]),
    requests.RunMenu(design=PHONE, options=CheckEntry()),
    requests.Rate(icon=IconLayer(name="Search", data=PHONE.data, layer="search-icon"), references=True),
    requests.Compare(icons=[PLUS, CROSS]),
    requests.SetReport(compare=requests.Compare(icons=[PLUS, CROSS])),
    requests.AskWordingState(),
    requests.SuggestTip(label="Archive shipment"),
    requests.SuggestLayerTip(design=PHONE, layer="text168"),
    requests.FillTooltips(design=PHONE, options=TooltipOptions(describe=True)),
    requests.HandOff(designs=[PHONE], format="csv"),
    requests.DrawPart(design=PHONE, box=Box(0, 0, 60, 60), scale=4),
    requests.SaveCorrections(design=PHONE),
    requests.PlaceCorrections(design=PHONE, corrections=corrections_file(read_design(PHONE.data, PHONE.name), [])),
    requests.ShowLibrary(),
    requests.RemoveLibrary(),
    requests.FindIconsFolder(team='icons_folder = "icons"'),
    requests.LendLibrary(place="icons", version="1"),
    requests.OpenPanel(designs=[PHONE]),
]
