import sys

import pytest

from bot.hosting.logs import hide, scrub
from tests.hosting.cli.shell import uno_bot


@pytest.mark.parametrize(
    "text",
    [
        "POST https://discord.com/api/v10/interactions/12/SECRET/callback failed",
        "url='https://discord.com/api/v10/webhooks/12/SECRET?wait=1'",
        "token aW50ZXJhY3Rpb246MTIzSECRET is dead",
        f"{'M' * 26}.SECRET.{'x' * 38}",
        "{'id': 1, 'token': 'SECRET'}",
        "postgres://uno:SEC@RET/SECRET@db/uno",
        "postgres://db/uno?user=uno&password=SECRET",
        "[SQL: UPDATE matches SET data=?]\n[parameters: (b'[SECRET]', 3)]",
        "DETAIL:  Failing row contains (1, SECRET).",
    ],
)
def test_what_looks_like_a_secret_or_a_saved_match_is_hidden(text):
    assert "SEC" not in scrub(text)


def test_hiding_one_secret_does_not_disguise_another():
    hide("/webhooks/7/")
    assert "SECRET" not in scrub("PATCH /webhooks/7/SECRET")


def test_an_ordinary_line_is_left_alone():
    line = "match 12 in server 34: invite at https://discord.com/oauth2/authorize?client_id=5&scope=bot"
    assert scrub(line) == line


CARELESS = """
import logging, threading, warnings
from bot.hosting import logs
from bot.hosting.cli.environment import read_settings

settings = read_settings()
logs.set_up(settings.log_level)
secrets = f"{settings.token} hunter/2 hunter%2F2"

def fail(where):
    raise ValueError(f"{where} {secrets}")

class Dying:
    def __del__(self):
        fail("finaliser")

for library in ("discord.gateway", "discord.http", "aiosqlite", "sqlalchemy.engine"):
    logging.getLogger(library).debug("payload Red 5")
logging.getLogger("bot.ui").debug("ours %s", secrets)
logging.getLogger("bot.ui").info("misfit %d", secrets)
warnings.warn(f"warned {secrets}")
Dying()
thread = threading.Thread(target=fail, args=["thread"])
thread.start()
thread.join()
fail("uncaught")
"""


async def test_no_way_into_the_log_lets_a_secret_or_a_payload_through(tmp_path):
    ended = await uno_bot(
        tmp_path,
        command=(sys.executable, "-c", CARELESS),
        DISCORD_TOKEN="odd-token",
        DATABASE_URL="postgres://uno:hunter%2F2@127.0.0.1/uno",
        LOG_LEVEL="DEBUG",
    )
    for way in ("ours", "warned", "finaliser", "thread", "uncaught"):
        assert f"{way} [hidden] [hidden] [hidden]" in ended.err
    assert "misfit" in ended.err
    for secret in ("odd-token", "hunter", "Red 5"):
        assert secret not in ended.err
