"""The team's own icons, which are the truth wherever a design uses them."""
