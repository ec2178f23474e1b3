"""Why the token is missing or rejected. A reset cuts off every running copy, so it is the last advice."""

import os
import re
from contextlib import suppress
from pathlib import Path

from bot.config import TOKEN_CURE, ConfigError, load
from bot.hosting.cli.environment import ENV_FILE, env_text, read_env_file, read_settings

_TOKEN = re.compile(r"[\w-]{23,}\.[\w-]{6,}\.[\w-]{27,}")
_MISNAMED = (".env.txt", "env", "env.txt", ".env.local", "config.env", ".ENV")
# The developer portal shows these beside the token.
_LOOKALIKES = {
    r"[0-9]{17,20}": "the Application ID",
    r"[0-9a-f]{64}": "the Public Key",
    r"[\w-]{32}": "the Client Secret",
    r"https?://.+": "a link",
}


def missing_token() -> str:
    if "DISCORD_TOKEN" in os.environ and token_in(ENV_FILE):
        return "DISCORD_TOKEN is empty in the environment, which wins over .env: unset it there"
    return f"DISCORD_TOKEN is not set{_misplaced() or f': {TOKEN_CURE}'}"


def rejected_token(token: str) -> str:
    if "DISCORD_TOKEN" in os.environ and token_in(ENV_FILE) not in (None, token):
        cause = " from the environment, which wins over the different one in .env: unset it there"
    else:
        cause = what_is_wrong(token, TOKEN_CURE)
    return f"Discord rejected DISCORD_TOKEN{cause}"


def current_token() -> str | None:
    """The one that a start would use. None if there is none, or it cannot be a token."""
    with suppress(ConfigError):
        return read_settings(only=("DISCORD_TOKEN",)).token
    return None


def _misplaced() -> str | None:
    if token_in(Path(".env.example")):
        return ", but .env.example has one, and that file is not read: move it to .env, which git ignores"
    for name in _MISNAMED:
        if token_in(Path(name)) or (Path(name).is_file() and not ENV_FILE.exists()):
            return f", and the settings file is named {name}: rename it to .env"
    if re.search(rf"(?m)^\s*#.*{_TOKEN.pattern}", env_text(ENV_FILE)):
        return ", as its line in .env starts with #: remove the #"
    for name, value in (read_env_file(ENV_FILE) | dict(os.environ)).items():
        if _TOKEN.fullmatch(value.strip()):
            return f", but {name} holds what looks like a token: if it is this bot's, name it DISCORD_TOKEN"
    for folder in (Path(__file__).parents[3], Path.cwd().parent):
        if token_in(folder / ENV_FILE):
            return f", as .env is read only from the working folder: if {folder} is the bot's, start it there"
    return None


def what_is_wrong(token: str, cure: str) -> str:
    """With a token that Discord rejected, as the end of a sentence."""
    for shape, what in _LOOKALIKES.items():
        if re.fullmatch(shape, token):
            return f", which looks like {what} and not a bot's token: {cure}"
    if (inside := _TOKEN.search(token)) and inside[0] != token:
        return ", which has other characters around the token: leave only the token"
    if not inside:
        return f", which is not a whole token, of three parts with dots between: copy it again, or {cure}"
    return f", which was copied wrongly or has been reset since: {cure}"


def token_in(file: Path) -> str | None:
    with suppress(ConfigError):
        return load({"DISCORD_TOKEN": read_env_file(file).get("DISCORD_TOKEN", "")}).token
    return None
