"""`glyphwise tips model`: the user's own language model, for drafts."""

from urllib.parse import urlsplit

import click

from companion_server.cli.output import printable, say
from companion_server.store.own_model import SET_IT, forget_own_model, load_own_model, save_own_model


@click.command("model")
@click.argument("url", required=False)
@click.argument("name", required=False)
@click.option("--key", "asks_key", is_flag=True, help="Ask for the server's API key, and keep it.")
@click.option("--off", is_flag=True, help="Forget the model and its key.")
def command(url: str | None, name: str | None, asks_key: bool, off: bool) -> None:
    """Show or set the model that drafts an infotip when you ask for one.

    URL is the base of an OpenAI-compatible API, such as Ollama's http://localhost:11434/v1, and NAME is a model there.
    """
    if bool(url) != bool(name) or (off and url) or (asks_key and not url):
        raise click.UsageError("Give a URL and a model's name, or --off, or nothing to see the setting.")
    if off:
        forget_own_model()
    elif url and name:
        save_own_model(url, name, click.prompt("Key", hide_input=True, err=True) if asks_key else "")
    if not (model := load_own_model()):
        say(f"No model is set, so nothing is sent anywhere. To set one: {SET_IT}")
        return
    say(printable(f"Drafts come from {model}."))
    say("When you ask for one, its label, the text around it and your team's nearest wording are sent there.")
    address = urlsplit(model.url)
    if address.scheme == "http" and address.hostname not in ("localhost", "127.0.0.1", "::1"):
        say("That address is not encrypted, so others on the network can read what is sent.", err=True)
