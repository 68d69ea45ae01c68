"""The user's own model, played by a server of ours on loopback."""

import asyncio
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from companion_server.cli import main
from companion_server.core.errors import InputError
from companion_server.drafting import endpoint
from companion_server.protocol.designs import TeamWithLibrary
from companion_server.protocol.replies import Drafted
from companion_server.protocol.requests import DraftTip
from companion_server.results.tips import Wording
from companion_server.server.access import Caller
from companion_server.server.companion import Companion
from companion_server.store.own_model import own_model_path
from companion_server.store.settings import load_settings
from companion_server.tasks.team_file import parse_team
from companion_server.tips import wording

LABEL = "Quarterly walrus"


def completion(text):
    return json.dumps({"choices": [{"message": {"role": "assistant", "content": text}}]}).encode()


class Model(ThreadingHTTPServer):
    """It answers with `status` and `body`; with no body, not until the test is over."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Answering)
        self.url, self.asked, self.over = f"http://127.0.0.1:{self.server_port}/v1", [], threading.Event()
        self.status, self.body = 200, completion("Counts the herd every three months.")


class Answering(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server
        model.asked.append((self.path, self.headers, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        if model.body is None:
            model.over.wait()
            return
        self.send_response(model.status)
        self.send_header("Location", f"{model.url}/elsewhere")
        self.end_headers()
        self.wfile.write(model.body)

    def log_message(self, *_):
        pass


def run(*words, **options):
    return CliRunner().invoke(main, words, **options)


@pytest.fixture
def server():
    with Model() as model:
        threading.Thread(target=model.serve_forever, args=(0.02,)).start()
        yield model
        model.over.set()
        model.shutdown()


@pytest.fixture
def model(server):
    assert run("tips", "model", server.url, "tiny", "--key", input="s3cret\n").exit_code == 0
    return server


def test_it_is_off_until_the_user_sets_it_and_a_team_file_cannot(server):
    refused = run("tip", LABEL, "--draft")
    assert (refused.exit_code, server.asked) == (2, [])
    assert "nothing was sent" in refused.stderr
    with pytest.raises(InputError, match="model"):
        parse_team(f'model = "{server.url}"')


def test_nothing_is_sent_unasked_or_for_a_label_that_the_library_knows(model, phone_svg):
    run("tip", LABEL)
    run("tips", "export", str(phone_svg))
    run("tip", "Read receipts", "--screen", "Chat", "--draft")
    assert model.asked == []


def test_a_draft_has_the_context_and_the_teams_wording_and_is_never_preselected(model):
    wording.remember(Wording(label="Annual walrus", infotip="Counts the herd each year."))
    wording.remember(Wording(label="Unrelated", infotip="Stays at home."))
    result = run("tip", LABEL, "--screen", "Census", "--draft", "--json")
    tip = json.loads(result.stdout)
    assert (tip["infotip"], tip["source"], tip["preselected"]) == (
        "Counts the herd every three months.",
        "draft",
        False,
    )
    assert f"tiny at 127.0.0.1:{model.server_port}" in result.stderr
    ((path, headers, asked),) = model.asked
    assert (path, headers["Authorization"], asked["model"]) == ("/v1/chat/completions", "Bearer s3cret", "tiny")
    assert [message["content"] for message in asked["messages"][1:]] == [
        "Label: Annual walrus",
        "Counts the herd each year.",
        f"Label: {LABEL}\nScreen: Census",
    ]


def test_a_chatty_answer_is_cut_to_its_sentence(model):
    model.body = completion("<think>Hm.</think>\n**Infotip:** counts the herd. It is useful.\nAnything else?")
    assert "  Counts the herd.  (draft)" in run("tip", LABEL, "--draft").stdout


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (401, b"{}", "did not accept the key"),
        (404, b"{}", "does not know that model"),
        (500, b"s3cret", "HTTP 500"),
        (307, b"", "HTTP 307"),
        (200, b"<html>Sign in</html>", "OpenAI-compatible"),
        (200, b"\xff\xfe", "OpenAI-compatible"),
        (200, None, "did not answer within"),
        (200, b'{"choices": []}', "no usable sentence"),
        (200, completion(None), "no usable sentence"),
        (200, completion("I'm sorry, I can't help with that."), "could not tell"),
        (200, completion("UNKNOWN"), "could not tell"),
        (200, completion("Shows the quarterly walrus."), "no usable sentence"),
        (200, completion("la la la la la la la"), "no usable sentence"),
        (200, completion("<script>alert(1)</script> counts them"), "no usable sentence"),
    ],
)
def test_refusals_silence_and_nonsense_each_get_a_sentence(model, monkeypatch, status, body, cause):
    model.status, model.body = status, body
    if body is None:
        monkeypatch.setattr(endpoint, "TIMEOUT_S", 1)
    result = run("tip", LABEL, "--draft")
    assert (result.exit_code, result.stdout, len(model.asked)) == (2, "", 1)
    assert cause in result.stderr
    assert "s3cret" not in result.stderr


def test_a_panel_that_came_with_a_library_gets_its_draft(model):
    team = TeamWithLibrary(text='wording = [{ label = "Annual walrus", infotip = "Counts them." }]', place="icons")
    reply = asyncio.run(Companion(load_settings(), None).reply_to(DraftTip(label=LABEL, team=team), Caller(), 0))
    assert reply == Drafted(infotip="Counts the herd every three months.")


def test_a_server_that_has_stopped_is_named(model):
    model.shutdown()
    model.server_close()
    assert "cannot be reached" in run("tip", LABEL, "--draft").stderr


def test_the_setting_is_private_shows_no_key_and_can_be_turned_off(model):
    assert own_model_path().stat().st_mode & 0o077 == 0
    assert "s3cret" not in run("tips", "model").output
    assert "nothing is sent" in run("tips", "model", "--off").output
    assert not own_model_path().exists()


@pytest.mark.parametrize("url", ["localhost/v1", "http://", "http://me:pw@localhost/v1", "http://localhost:port"])
def test_a_bad_address_is_refused_when_it_is_set(url):
    assert run("tips", "model", url, "tiny").exit_code == 2
    assert not own_model_path().exists()
