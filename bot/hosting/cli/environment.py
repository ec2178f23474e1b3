"""The settings of this process: its environment, over the .env file in the working folder."""

import difflib
import io
import os
import re
import sys
import tempfile
from collections.abc import Container
from pathlib import Path

from dotenv.parser import parse_stream

from bot.config import NAMES, ConfigError, Settings, load
from bot.hosting import logs
from bot.hosting.cli.text import as_text
from bot.hosting.drafts import publish

# Parent folders are not searched: a .env there may hold another bot's token, whose commands we would replace.
ENV_FILE = Path(".env")
MAX_LENGTH = 1 << 16
_NAME = re.compile(r"[\w.-]+", re.ASCII)


def read_settings(only: Container[str] | None = None) -> Settings:
    # The file's comments are gone already, so a # that is left was in quotes, and must stay.
    values = {name: f'"{text}"' if " #" in text else text for name, text in read_env_file(ENV_FILE).items()}
    values |= os.environ
    settings = load({name: value for name, value in values.items() if only is None or name in only})
    logs.hide(settings.token)
    for url in (settings.database_url, settings.api_url, settings.gateway_url):
        logs.hide_password(url)
    return settings


def read_env_file(path: Path) -> dict[str, str]:
    """Values are taken as written: a `$` in a password is no variable."""
    values = {}
    for binding in parse_stream(io.StringIO(env_text(path), newline=None)):
        if binding.error or (binding.key and (binding.value is None or not _NAME.fullmatch(binding.key))):
            written = binding.original.string
            number = binding.original.line + written[: len(written) - len(written.lstrip())].count("\n")
            raise ConfigError(
                f"line {number} of {path} is not a setting: write it as NAME=value, or start it with #. "
                "If it looks right, the file mixes encodings: write it afresh, in UTF-8"
            )
        # The example's empty line, left below a pasted one, must not undo it.
        if binding.key and binding.value:
            values[binding.key.upper()] = binding.value
    return values


def check_env_file_writable() -> None:
    file = ENV_FILE.resolve()
    if file.is_dir():
        raise ConfigError(f"{file} is a folder, where the settings file belongs: rename that folder")
    if not os.access(file.parent, os.W_OK | os.X_OK):
        raise ConfigError(f"this user cannot write {file}: run the command in a folder of the bot's own")


def write_setting(name: str, value: str) -> None:
    """In place of any line for it, keeping the others. The file is replaced in one step, and is private.

    Not by dotenv's `set_key`, which reads only UTF-8, and does not make the file private.
    """
    file, text, line = ENV_FILE.resolve(), "", f"{name}={value}\n"
    for binding in parse_stream(io.StringIO(env_text(ENV_FILE), newline=None)):
        written = binding.original.string
        if (binding.key or "").upper() == name:
            written, line = written.removesuffix(written.lstrip()) + line, ""
        text += written
    if line:
        text += "\n" * bool(text and not text.endswith("\n")) + line
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=f"{ENV_FILE}.") as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            draft.write_text(text, "utf-8")
            if sys.platform != "win32" and os.geteuid() == 0 and file.exists():  # under sudo, keep its owner
                os.chown(draft, file.stat().st_uid, file.stat().st_gid)
            publish(draft, file)
    except OSError as error:
        raise ConfigError(f"{file} cannot be written ({error.strerror}): mend that, and try again") from None


def misspelt_settings() -> dict[str, str]:
    """The names in .env that are nearly a setting's, each with that setting."""
    unknown = [name for name in read_env_file(ENV_FILE) if name not in NAMES]
    return {name: near for name in unknown for near in difflib.get_close_matches(name, NAMES, 1, 0.75)}


def env_text(path: Path) -> str:
    try:
        # Some people name their virtual environment .env.
        if path.is_dir():
            return ""
        with io.BufferedReader(io.FileIO(path), MAX_LENGTH) as file:
            reader = as_text(file)
            text = reader.read(MAX_LENGTH + 1) if reader else None
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise ConfigError(f"{path} cannot be read ({error.strerror}): let this user read it") from None
    if text is None or len(text) > MAX_LENGTH or text.startswith("{\\rtf"):
        raise ConfigError(f"{path} is not a short plain text: save it again as plain text, in UTF-8")
    # The zeros are from PowerShell's >>, which adds UTF-16 to a file of any encoding.
    return re.sub("[\ufeff\u200b\x1a\0]", "", text)
