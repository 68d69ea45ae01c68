"""Training, export and evaluation of the icon encoder."""
