import pytest

from companion_server.protocol.replies import CheckedDesign
from companion_server.rating.members import members_of
from companion_server.rating.set_review import review_set
from companion_server.readers import read_file
from companion_server.store.team import Team
from companion_server.tasks.check import analyse
from companion_server.tasks.preview import preview_of


@pytest.fixture(scope="package")
def analysis(desktop_svg):
    return analyse(read_file(desktop_svg), Team(), thumbnails=True)


@pytest.fixture(scope="package")
def design(analysis):
    return CheckedDesign(review=analysis.review, preview=preview_of(analysis.scene))


@pytest.fixture(scope="package")
def icon_set(analysis):
    return review_set(members_of(analysis), Team(), pictures=True)
