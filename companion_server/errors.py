"""Failures that a user can mend. Anything else that is raised is our bug, and is reported as one."""


class GlyphwiseError(Exception):
    """Its message is one sentence that names the cause and, where there is one, the remedy."""

    code = "failed"


class InputError(GlyphwiseError):
    """A file or request that is missing, empty, broken or ambiguous."""

    code = "bad-input"


class LimitError(InputError):
    """An input past one of the stated limits."""

    code = "too-large"


class StoreError(GlyphwiseError):
    """A model or a store of the team's data that cannot be opened. It is left as it is."""

    code = "bad-store"
