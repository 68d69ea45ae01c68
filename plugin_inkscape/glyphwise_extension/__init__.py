"""The Inkscape extension. It sends the document to the companion and applies the answer; it analyses nothing.

It runs in Inkscape's own Python, 3.8 at the oldest, with the standard library, lxml and inkex. inkex takes longer to
import than a check takes, so only the modules that bend the designer's shapes use it.
"""
