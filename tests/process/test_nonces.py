"""A post is tried again after its first copy, whose answer was lost, has been deleted."""

import pytest

from tests.process.host import until
from tests.wire import Party

POST = "POST /channels/{channel_id}/messages"


@pytest.mark.slow
@pytest.mark.parametrize(("may_read", "answers"), [(True, [0, 404, 0]), (False, [0, 404, 0, 404, 200])])
async def test_a_result_whose_first_copy_was_deleted_is_posted_again_and_only_once(
    host, discord, may_read, answers
):
    """The second copy is found in the channel's history or, failing that, by its nonce."""
    await host.start()
    discord.on_message.clear()  # the witness expects nobody else to delete
    party = Party(discord, people=1)
    party.channel.bot_permissions.read_message_history = may_read
    await party.start(target=0, computers=1)
    await until(lambda: party.on_turn)
    statuses = []

    def meddle(arrived, route, ids, query, body, files, status):
        if route.name == POST and b"Rematch" in body:
            statuses.append(status)
            if len(statuses) == 1:
                discord.messages.delete(party.result)
            elif len(statuses) == 2:
                discord.faults.plan("reset after", POST)

    discord.on_request.append(meddle)
    discord.faults.plan("reset after", POST)
    party.host.person.command(party.channel, "uno stop")
    await until(lambda: not party.table, 30)
    assert statuses == answers
    assert [m for m in party.channel.messages.values() if "Rematch" in m.labels] == [party.result]
    assert not host.errors()
