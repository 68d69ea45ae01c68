"""The `glyphwise` command. Each subcommand is a module with a click object `command`, imported only when it runs."""

import gc
import io
import os
import re
import sys
from importlib import import_module
from typing import Any

import click

from companion_server import __version__
from companion_server.core.errors import GlyphwiseError

STATUS_FINDINGS = 1
STATUS_BAD_INPUT = 2
STATUS_BUG = 70
STATUS_INTERRUPTED = 130

_CONTROLS = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

# Here rather than in the modules, so that `--help` imports none of them.
SUMMARIES = {
    "check": "Find, name and rate the icons of mockups, and suggest tooltips.",
    "rate": "Rate icons for the function that they are meant to have.",
    "compare": "Review an icon set for look-alikes and odd ones out.",
    "tip": "Suggest a tooltip and an infotip for a label.",
    "tips": "Import, list, export or forget the team's wording.",
    "library": "Show the team's icon library, or remove the chosen one.",
    "study": "Have people rate your icons, and learn from their answers.",
    "setup": "Install the Figma and Inkscape plugins.",
    "doctor": "Say what works, and how to mend what does not.",
    "serve": "Run the companion that the plugins talk to.",
    "panel": "Open the panel in a browser.",
    "stop": "Stop the companion.",
}


def harmless(message: str) -> str:
    """The message with the characters that a terminal would obey, or cannot be given, spelt out. Line breaks stay."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], message)


def _tune_process() -> None:
    """Sets up threads and garbage collection. It must run before NumPy loads; workers inherit the environment."""
    # Our matrices are small, and after each product the library's spare threads would spin on the cores that the
    # models and the renderer need next.
    for name in "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS":
        os.environ.setdefault(name, "1")
    # At Python's own threshold, a tenth of the start goes on searching the models' tables for garbage.
    gc.set_threshold(20_000)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return import_module(f"{__name__}.{name}").command if name in SUMMARIES else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(SUMMARIES.items())

    def invoke(self, ctx: click.Context) -> Any:
        _tune_process()
        try:
            return super().invoke(ctx)
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            raise click.UsageError(harmless(error.format_message()), error.ctx) from None
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            ctx.exit(STATUS_INTERRUPTED)
        except GlyphwiseError as error:
            click.echo(harmless(str(error)), err=True)
            ctx.exit(STATUS_BAD_INPUT)
        except Exception as error:
            from companion_server.core.overwriting import DISK_FULL, is_disk_full

            if is_disk_full(error):
                sys.stdout = io.StringIO()  # Or Python would try again on leaving, and print a traceback.
                click.echo(f"The output cannot be written: {DISK_FULL}.", err=True)
                ctx.exit(STATUS_BAD_INPUT)
            if os.environ.get("GLYPHWISE_DEBUG"):
                raise
            from companion_server.core.bug_report import bug_report

            click.echo(bug_report(error), err=True)
            ctx.exit(STATUS_BUG)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="glyphwise")
def main() -> None:
    """A spell-checker for icons. Nothing leaves this machine."""
    # A label must not end the run because the console's code page lacks one of its letters.
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
