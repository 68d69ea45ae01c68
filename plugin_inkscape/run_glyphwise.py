"""The script that every entry of Extensions > Glyphwise runs."""

import sys

from glyphwise_extension.main import main

sys.exit(main(sys.argv[1:]))
