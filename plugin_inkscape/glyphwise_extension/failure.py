"""The one exception that reaches the designer as a sentence."""


class Failure(Exception):
    """Its message names the cause and the remedy. The document stays as it was."""
