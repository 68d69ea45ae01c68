"""The structure of a design, worked out once: screens, buttons, labels, drawn tooltips, and each icon's role."""
