from companion_server.tasks.batch import Options, check_files, relate_files
from tests.drawing import findings, svg
from tests.public_icons import artwork, toolbar


def test_the_fix_for_a_clash_between_files_is_the_teams_icon(tmp_path):
    (tmp_path / "icons").mkdir()
    for name, drawing in (("delete", "trash"), ("print", "printer")):
        (tmp_path / "icons" / f"{name}.svg").write_text(artwork(drawing))
    (tmp_path / "glyphwise.toml").write_text('icons_folder = "icons"')
    paths = [tmp_path / "a.svg", tmp_path / "b.svg"]
    for path, function in zip(paths, ("Delete", "Print invoice"), strict=True):
        path.write_bytes(svg(*toolbar({function: "trash"})))

    _, later = relate_files(list(check_files(paths, Options())))
    (clash,) = findings(later.analysis.review, "one-icon-two-functions")
    assert (clash.fix.source.set, clash.fix.source.name) == ("team", "print")
