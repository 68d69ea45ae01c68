"""What every other package stands on: the Scene, geometry, marks, errors, limits and files."""
