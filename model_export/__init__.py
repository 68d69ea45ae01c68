"""Builds data, trains, evaluates and exports the models that Glyphwise ships."""
