import asyncio

import pytest

from bot.delivery.failures import InDoubt
from bot.delivery.message import MessageSlot
from bot.delivery.outlets import PrivateOutlet
from bot.delivery.token import Post


async def test_a_doubt_that_arises_during_another_sending_outlasts_it():
    message = MessageSlot(PrivateOutlet(), print)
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
