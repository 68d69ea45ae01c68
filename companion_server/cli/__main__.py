"""`python -m companion_server.cli`, for where the `glyphwise` script is not on the PATH."""

from companion_server.cli import main

if __name__ == "__main__":
    main(prog_name="glyphwise")
