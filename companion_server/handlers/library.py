"""Requests about the team's library."""

from collections.abc import Iterable

from companion_server.core.errors import StoreError
from companion_server.handlers.inputs import team_of
from companion_server.handlers.job import Job
from companion_server.library import sources
from companion_server.library.reading import summary_of
from companion_server.protocol.designs import IconFile
from companion_server.protocol.replies import Done, IconsFolder, Lent, LibraryInUse
from companion_server.protocol.requests import ChooseLibrary, FindIconsFolder, LendLibrary, RemoveLibrary, ShowLibrary
from companion_server.results.library import LibrarySummary
from companion_server.store.library import NamedFile
from companion_server.tasks.team_file import written_in


def show(request: ShowLibrary, job: Job) -> LibraryInUse:
    """A store that cannot be opened is shown too, so that the user can remove it."""
    team = team_of(request.team)
    try:
        return LibraryInUse(library=summary_of(team))
    except StoreError as error:
        return LibraryInUse(library=LibrarySummary(name="", origin="chosen", icons=0, mistakes=[str(error)]))


def choose(request: ChooseLibrary, job: Job) -> Done:
    sources.choose(request.name, _named(request.files), job.each)
    return Done()


def remove(request: RemoveLibrary, job: Job) -> Done:
    sources.remove_chosen()
    return Done()


def find_icons_folder(request: FindIconsFolder, job: Job) -> IconsFolder:
    folder = written_in(request.team).icons_folder
    return IconsFolder(path=str(folder) if folder else None)


def lend(request: LendLibrary, job: Job) -> Lent:
    if request.files is not None:
        sources.lend(request.place, request.version, request.name, _named(request.files), job.each)
    return Lent(held=sources.is_lent(request.place, request.version))


def _named(files: Iterable[IconFile]) -> list[NamedFile]:
    return [(file.name, file.data) for file in files]
