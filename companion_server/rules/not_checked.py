"""The rule for what a design holds and no other rule could see."""

from collections.abc import Iterator

from companion_server.rules.rule import Design, Fault, rule


@rule(
    "not-checked",
    "Not checked",
    "warning",
    "A part of the design could not be drawn or was left out, such as a missing picture or icon font, or a screen "
    "beside the page. Its icons may have faults that nobody has seen.",
)
def not_checked(design: Design) -> Iterator[Fault]:
    for omission in design.layout.scene.omissions:
        yield Fault(f"{omission.what} {omission.remedy}")
