"""Makes the user's own copy of the Figma plugin."""

from companion_server.core.errors import StoreError
from companion_server.core.home import home
from companion_server.install.plugin import BUNDLES, Files, Plugin
from companion_server.store.settings import DEFAULT_PORT, Settings

MANIFEST = "manifest.json"
CONNECTION_SLOT = b"__GLYPHWISE_CONNECTION__"


def figma_plugin() -> Plugin:
    return Plugin("Figma", home() / "figma-plugin", _files, imported_by_hand=True)


def _files(settings: Settings) -> Files:
    source = BUNDLES / "figma"
    try:
        files = {name: (source / name).read_bytes() for name in (MANIFEST, "code.js", "ui.html")}
    except OSError as error:
        raise StoreError(f"The Figma plugin is missing from {source}; install Glyphwise again.") from error
    files["ui.html"] = files["ui.html"].replace(CONNECTION_SLOT, f"{settings.port}:{settings.key}".encode())
    files[MANIFEST] = files[MANIFEST].replace(b"localhost:%d" % DEFAULT_PORT, b"localhost:%d" % settings.port)
    return files
