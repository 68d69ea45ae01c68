"""What a study keeps."""

from typing import Annotated, Literal
from unicodedata import normalize

from msgspec import Meta, Struct

from companion_server.results.ratings import Audience, Score

AgeGroup = Literal["adults", "elders"]
Occupation = Literal["technology", "business", "other"]
Point = Annotated[int, Meta(ge=1, le=5)]
"""A point on a question's scale."""

FOLDS = 10
FEWEST_RATERS = 5
"""The fewest raters for which a predictor is tried at all."""


def folded(text: str) -> str:
    """A key that is the same for a name however it is cased or spaced, and however its accents are stored."""
    return " ".join(normalize("NFKC", text).casefold().split())


class StudyIcon(Struct, frozen=True):
    """A drawing with the function that it is rated for."""

    file: str
    function: str
    picture: bytes
    """The PNG that participants see. Any later encoder can read it, whatever has become of the file."""

    @property
    def identity(self) -> tuple[bytes, str]:
        return self.picture, folded(self.function)


class Study(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    icons: list[StudyIcon]
    icons_each: int
    """How many icons one participant rates."""
    meanings: dict[str, str]
    """The meanings in the team file, on which the default scores depend."""


class IconAnswer(Struct, frozen=True):
    """One rater's points for one icon. A second answer for an icon is a check item. None is a question left open."""

    icon: Annotated[int, Meta(ge=0)]
    semantics: Point | None
    familiarity: Point | None
    function_familiarity: Point | None = None


class Rater(Struct, frozen=True, kw_only=True):
    id: str
    age: AgeGroup | None
    occupation: Occupation | None
    answers: list[IconAnswer]
    asked: int
    """How many icons the rater should have rated."""

    def is_in(self, audience: Audience) -> bool:
        return audience in ("everyone", self.age, self.occupation)


class Accuracy(Struct, frozen=True):
    precision: float
    recall: float
    """Precision and recall are of the level that most raters chose, averaged over levels by their number of icons."""
    error: float
    """The root mean square distance from the raters' mean, in levels."""


class Trial(Struct, frozen=True, kw_only=True):
    """A predictor against the default, on icons that it was not fitted to."""

    audience: Audience
    score: Score
    raters: int
    icons: int
    verdict: Literal["used", "no-clear-win", "too-few-raters", "too-few-icons"]
    default: Accuracy | None = None
    predictor: Accuracy | None = None


class Predictor(Struct, frozen=True):
    audience: Audience
    score: Score
    raters: int
    rows: list[int]
    """The icons that the predictor was fitted to, as rows of `Fit.features`. Each list below has an entry for each."""
    defaults: list[float]
    phrases: list[str]
    weights: list[float]


class StudyFit(Struct, frozen=True):
    """All that is worked out from the answers with one release's models."""

    trials: list[Trial] = []
    predictors: list[Predictor] = []
    """The predictors that beat the default."""
    features: list[bytes] = []
    """Each icon's codes, as little-endian float32."""
