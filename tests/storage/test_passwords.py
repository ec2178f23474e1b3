import secrets
from urllib.parse import quote, urlsplit

import pytest

from bot.hosting import lease
from bot.hosting.inspection import inspect
from bot.storage import StorageError
from tests.databases import administer
from tests.hosting.cli.shell import uno_bot
from tests.storage.playing import opened
from tests.stores import WholeStore

AS_THEY_ARE = [
    "Qx7@Zu9",
    "Qx7/Zu9?a=b#c",
    "5432/Qx7?x=Zu9@",
    "Qx7: Zu9 ",
    "Qx7é密🃏Zu9",
    "[Qx7]+&$\\Zu9%",
    "Qx7%zZu9",
]


@pytest.fixture
def login(postgres_url):
    """Gives a user a password, and makes the URL that spells it in a given way."""
    user, parts = f"uno_{secrets.token_hex(8)}", urlsplit(postgres_url)
    administer(f"CREATE ROLE {user} LOGIN")
    administer(f"ALTER DATABASE {parts.path[1:]} OWNER TO {user}")

    def url(password, written):
        administer(f"ALTER ROLE {user} PASSWORD '{password}'")
        return f"postgres://{user}:{written}@{parts.hostname}:{parts.port or 5432}{parts.path}"

    yield url
    administer(f"REASSIGN OWNED BY {user} TO CURRENT_USER")
    administer(f"DROP DATABASE {parts.path[1:]} WITH (FORCE)")
    administer(f"DROP ROLE {user}")
    administer(f"CREATE DATABASE {parts.path[1:]}")


@pytest.mark.parametrize("password", AS_THEY_ARE)
async def test_a_password_connects_as_it_is_and_encoded_and_a_wrong_one_is_not_shown(login, password):
    for written in (password, quote(password, safe="")):
        url = f"{login(password, written)}?application_name=bot@home"
        assert "Qx7" not in (await inspect(url)).name
        async with lease.hold(url, None, None):
            pass
    with pytest.raises(StorageError, match="Check the user, the password") as raised:
        await WholeStore.open(login("another", password))
    assert "Qx7" not in str(raised.value) and "Zu9" not in str(raised.value)


@pytest.mark.parametrize("password", ["Qx7%45Zu9", "Qx7%ffZu9", "Qx7%00@Zu9"])
async def test_a_percent_sign_that_reads_as_a_code_gets_a_cure_that_works(login, password):
    with pytest.raises(StorageError, match="write each % in it as %25"):
        await WholeStore.open(login(password, password))
    async with opened(login(password, password.replace("%", "%25"))) as store:
        assert await store.matches.load(1) is None


@pytest.mark.slow
async def test_no_command_prints_the_password(login, tmp_path):
    await (await WholeStore.open(f"sqlite:///{tmp_path}/data/uno.db")).close()
    refused = login("Qx7%45 Zu9", "Qx7%45 Zu9")
    ended = [await uno_bot(tmp_path, "backup", refused)]
    for command in (("backup", "copy.db"), ("doctor",), ()):
        nowhere = {"DISCORD_API_URL": "http://127.0.0.1:1", "DISCORD_GATEWAY_URL": "ws://127.0.0.1:1"}
        token = {} if command else {"DISCORD_TOKEN": "odd-token"}
        ended.append(await uno_bot(tmp_path, *command, DATABASE_URL=refused, **nowhere, **token))
    for each in ended:
        assert each.status and "as %25" in each.out + each.err
        assert "Qx7" not in each.out + each.err and "Zu9" not in each.out + each.err
    copied = await uno_bot(tmp_path, "backup", login("Q é", "Q é"))
    assert copied.status == 0 and "é" not in copied.out + copied.err
