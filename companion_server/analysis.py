"""All that has been learnt about a design, and the Review that users see of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from companion_server.core.scene import Layer, Scene
from companion_server.layout.records import AnyControl, DrawnTooltip, Layout, PlacedIcon, TextControl
from companion_server.results.keys import with_keys
from companion_server.results.ratings import Rating
from companion_server.results.review import Control, Finding, Fix, Icon, Review, Severity
from companion_server.results.tips import ExistingTooltip, Tip
from companion_server.vision.vocabulary import class_of
from companion_server.wanted import Wanted

Subject = PlacedIcon | TextControl | DrawnTooltip


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """A Finding, with the things that it is about in place of their indices."""

    rule: str
    severity: Severity
    chore: bool
    message: str
    subjects: tuple[Subject, ...]
    wanted: Wanted | None = None
    fix: Fix | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Analysis:
    layout: Layout
    ratings: Mapping[PlacedIcon, Rating]
    tips: Mapping[AnyControl, Tip]
    """The tip of each control. Decorations have none."""
    verdicts: tuple[Verdict, ...] = ()
    thumbnails: Mapping[PlacedIcon, bytes] = field(default_factory=dict)

    @property
    def scene(self) -> Scene:
        return self.layout.scene

    @cached_property
    def review(self) -> Review:
        layout = self.layout
        kinds: tuple[Sequence[Subject], ...] = layout.icons, layout.controls, layout.tooltips
        places = {subject: place for subjects in kinds for place, subject in enumerate(subjects)}

        def place_of_owner(tooltip: DrawnTooltip, kind: type[AnyControl]) -> int | None:
            owner = layout.owners.get(tooltip)
            return places[owner] if isinstance(owner, kind) else None

        review = Review(
            file=self.scene.name,
            width=self.scene.width,
            height=self.scene.height,
            icons=[self._icon(icon, places[icon]) for icon in layout.icons],
            controls=[self._control(control) for control in layout.controls],
            tooltips=[
                existing_tooltip(one, place_of_owner(one, PlacedIcon), place_of_owner(one, TextControl))
                for one in layout.tooltips
            ],
            findings=[_finding(verdict, places) for verdict in self.verdicts],
        )
        return with_keys(review)

    def _icon(self, icon: PlacedIcon, place: int) -> Icon:
        layer, tip = icon.layer, self.tips.get(icon)
        return Icon(
            box=icon.box,
            confidence=icon.confidence,
            name=icon.name,
            class_=class_of(icon.drawing),
            drawing=icon.drawing,
            source=icon.source,
            role=icon.role,
            layer=_id_of(layer),
            layer_name=layer.name if layer else None,
            component_key=(layer.component_key or None) if layer else None,
            repeat_of=icon.drawing_id if icon.drawing_id != place else None,
            label=icon.label,
            target=icon.target,
            screen=icon.screen,
            touch=icon.touch,
            contrast=icon.contrast,
            rating=self.ratings.get(icon),
            tooltip=tip.tooltip if tip else None,
            tip=None if icon.shares_tip else tip,
            thumbnail=self.thumbnails.get(icon),
        )

    def _control(self, control: TextControl) -> Control:
        tip = self.tips.get(control)
        return Control(
            box=control.box,
            label=control.label,
            layer=control.layer.id,
            kind=control.kind,
            screen=control.screen,
            infotip=tip.infotip if tip else None,
            tip=tip,
        )


def existing_tooltip(tooltip: DrawnTooltip, icon: int | None = None, control: int | None = None) -> ExistingTooltip:
    return ExistingTooltip(
        box=tooltip.box,
        text=tooltip.text,
        text_layers=[text.id for text in tooltip.texts if text.id],
        body_layer=_id_of(tooltip.body),
        bubble_layer=_id_of(tooltip.bubble),
        icon=icon,
        control=control,
        anchor_layer=_id_of(tooltip.anchor),
        placeholder=tooltip.placeholder,
        hidden=tooltip.hidden,
    )


def _finding(verdict: Verdict, places: Mapping[Subject, int]) -> Finding:
    icons, controls, tooltips = (
        [places[subject] for subject in verdict.subjects if isinstance(subject, kind)]
        for kind in (PlacedIcon, TextControl, DrawnTooltip)
    )
    return Finding(
        rule=verdict.rule,
        severity=verdict.severity,
        message=verdict.message,
        fix=verdict.fix,
        icons=icons,
        controls=controls,
        tooltips=tooltips,
        chore=verdict.chore,
        lines=list(dict.fromkeys(filter(None, map(_line_of, verdict.subjects)))),
    )


def layer_of(subject: Subject) -> Layer | None:
    return subject.texts[0] if isinstance(subject, DrawnTooltip) else subject.layer


def _line_of(subject: Subject) -> int | None:
    layer = layer_of(subject)
    return layer.line if layer else None


def _id_of(layer: Layer | None) -> str | None:
    return layer.id if layer else None
