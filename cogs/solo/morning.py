"""The morning post at a server's home: yesterday's best at the daily deal."""

from functools import partial

from bot.clock import now
from bot.delivery.channels import Channels
from bot.delivery.posts import Posts
from bot.jobs import EARLY, Job, Tasks
from bot.storage.daily.days import day_at, start_of
from bot.ui.choices import Choices
from cogs.solo.queries.boards import DailyBoards
from cogs.solo.screens import daily as screens

_HOUR = 8
_TOO_LATE = 18  # a post that is held up until this hour is dropped
_OWNER = "morning post"
_REFUSALS = (15 * 60, 2 * 3600)


class MorningPosts:
    """Keeps a job for each server that is owed a post, and nothing for any other."""

    def __init__(self, tasks: Tasks, boards: DailyBoards, choices: Choices, channels: Channels) -> None:
        self._tasks, self._boards, self._choices, self._channels = tasks, boards, choices, channels
        self._jobs: dict[int, Job] = {}
        self._posts: dict[int, Posts] = {}

    def check(self, guild: int) -> None:
        """See whether, and when, that server is owed one."""
        if guild not in self._jobs:
            work, on_idle = partial(self._post, guild), partial(self._drop_if_idle, guild)
            name = f"server {guild}, {_OWNER}"
            self._jobs[guild] = Job(self._tasks, name, work, refusals=_REFUSALS, on_idle=on_idle)
        self._jobs[guild].poke()

    def settings_changed(self, guild: int) -> None:
        self.check(guild)
        self._jobs[guild].retry()

    def stop(self) -> None:
        for job in self._jobs.values():
            job.stop()

    def _drop_if_idle(self, guild: int) -> None:
        if self._jobs[guild].idle:
            del self._jobs[guild]
            self._posts.pop(guild, None)

    async def _post(self, guild: int) -> float | None:
        settings = await self._choices.servers.stored(guild)
        if not (settings.home and settings.morning_post):
            return None
        await self._boards.settle(guild, now())
        state = await self._boards.morning(guild)
        if state is None or not state.told < state.played == day_at(now(), state.zone) - 1:
            return None
        day = state.played
        if (wait := start_of(day + 1, state.zone, _HOUR) - now()) > EARLY:
            return wait
        board = await self._boards.board(guild, day, now())
        if board.finished and now() < start_of(day + 1, state.zone, _TOO_LATE):
            posts = self._posts.get(guild)
            if posts is None or posts.outlet.channel_id != settings.home:
                posts = self._posts[guild] = await self._channels.posts(guild, settings.home, _OWNER)
            screen = screens.morning(self._choices.home_formatter(settings), board, state.streak)
            await posts.once("post", screen, str(day))
        await self._boards.note_told(guild, day)
        await self._channels.forget(guild, _OWNER)
        return None
