import asyncio

import pytest

from bot.ui.live.message import LiveMessage
from bot.ui.outlets.audiences import PrivateOutlet
from bot.ui.outlets.token import Post
from bot.ui.transport.failures import InDoubt


async def test_a_doubt_that_arises_during_another_sending_outlasts_it():
    message = LiveMessage(PrivateOutlet(), print)
    slow, lost, later = (asyncio.get_running_loop().create_future() for _ in range(3))
    sending = asyncio.create_task(message.sent(slow))
    await asyncio.sleep(0)
    lost.set_exception(InDoubt("reset"))
    with pytest.raises(InDoubt):
        await message.sent(lost)
    slow.set_result(Post(1))
    await sending
    assert message.in_doubt
    later.set_result(Post(3))
    await message.sent(later)
    assert not message.in_doubt
