"""Runs the installed extension as Inkscape does, and reads what it hands back."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from xml.sax.saxutils import quoteattr

from lxml import etree

from companion_server.install.inkscape import inkscape_plugins
from companion_server.install.machine import Machine
from companion_server.readers.svg import read_svg

NAMESPACES = {
    "svg": "http://www.w3.org/2000/svg",
    "xlink": "http://www.w3.org/1999/xlink",
    "inkscape": "http://www.inkscape.org/namespaces/inkscape",
    "sodipodi": "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd",
    "glyphwise": "urn:glyphwise",
}
BIN = "M6 7h12v13a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2zM4 3.500h5l1-1.500h4l1 1.500h5V5.500H4z"


def document(body, root='width="400" height="300"'):
    spaces = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in NAMESPACES.items() if prefix != "svg")
    return f'<svg xmlns="{NAMESPACES["svg"]}" {spaces} {root}>{body}</svg>'.encode()


def icon(layer_id, x, y, fill="#222", function="Delete invoice"):
    """Marked as an icon, so that no test depends on what the detector makes of it."""
    marks = quoteattr(json.dumps({"format": 1, "is_icon": True, "name": "delete", "function": function}))
    return (
        f'<g id="{layer_id}" transform="translate({x} {y})" glyphwise:marks={marks}><path d="{BIN}" fill="{fill}"/></g>'
    )


def find(svg, path):
    return etree.fromstring(svg, etree.XMLParser(huge_tree=True)).xpath(path, namespaces=NAMESPACES)


def overlay_text(svg):
    return " ".join(find(svg, "//*[@id='glyphwise-overlay']//svg:text/text()"))


def boxes(svg):
    """By id, in scene units. The shapes on our layers are there under their labels."""
    root = etree.fromstring(svg.replace(b'id="glyphwise-', b'id="seen-'))
    for shape in root.xpath("//*[starts-with(@id, 'seen-')]//*[@inkscape:label]", namespaces=NAMESPACES):
        shape.set("id", shape.get(f"{{{NAMESPACES['inkscape']}}}label"))
    return {key: layer.box for key, layer in read_svg(etree.tostring(root), "result.svg").by_id.items()}


def inkscape_prefix():
    program = shutil.which("inkscape")
    assert program, "These tests need Inkscape, for its Python and its inkex."
    return Path(program).resolve().parents[1]


class Extension:
    """`EXTENSION_PYTHON` names another Python to run it in, which must have its own inkex."""

    def __init__(self, profile, settings):
        self.profile = profile
        (plugin,) = inkscape_plugins(Machine("linux", profile, {"INKSCAPE_PROFILE_DIR": str(profile)}))
        plugin.install(settings)
        self.folder = plugin.folder

    def attempt(self, entry, svg, *selection, environment=None, **options):
        given = self.profile / "ink_ext.svg"
        given.write_bytes(svg)
        python, own = os.environ.get("EXTENSION_PYTHON"), {}
        if not python:
            python = inkscape_prefix() / "bin/python3"
            own = {"PYTHONPATH": str(inkscape_prefix() / "share/inkscape/extensions")}
        arguments = [f"--id={one}" for one in selection] + [f"--{name}={value}" for name, value in options.items()]
        return subprocess.run(
            [python, "run_glyphwise.py", f"--entry={entry}", *arguments, given],
            cwd=self.folder,
            env={**os.environ, **own, **(environment or {})},
            capture_output=True,
            timeout=120,
        )

    def run(self, entry, svg, *selection, **options):
        """The document afterwards."""
        done = self.attempt(entry, svg, *selection, **options)
        assert (done.returncode, done.stderr) == (0, b""), done.stderr.decode()
        return done.stdout or svg

    def failure(self, entry, svg, *selection, **options):
        """The one sentence that the designer is shown."""
        done = self.attempt(entry, svg, *selection, **options)
        assert (done.returncode, done.stdout) == (1, b"")
        (sentence,) = done.stderr.decode().splitlines()
        return sentence
