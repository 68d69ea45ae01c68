"""Keeps a team's studies in use when a release brings other models."""

from contextlib import suppress

from companion_server.core.errors import StoreError
from companion_server.studies.applying import current_fit


def refit_studies_if_stale() -> None:
    """Where the home is read-only, the default scores are shown, with a note that says so."""
    if current_fit() is None:
        from companion_server.tasks.fit_studies import refit  # It imports SciPy, which takes a second.

        with suppress(StoreError):
            refit()
