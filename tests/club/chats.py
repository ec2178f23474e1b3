"""Group chats on SimCord, which has none of its own."""

import contextlib

import discord


@contextlib.contextmanager
def group_chats(club):
    """Makes channels whose interactions come as from a group chat. The bot hears nothing else of them."""
    emit, chats = club.backend.emit, set()

    def emit_from_a_chat(event, payload, *more, **options):
        if int(payload.get("channel_id") or 0) in chats:
            if event != "INTERACTION_CREATE":
                return None
            payload["user"] = payload.pop("member")["user"]
            payload["channel"] = {"id": payload["channel_id"], "type": 3, "recipients": [], "owner_id": "1"}
            payload["app_permissions"] = str(discord.Permissions(attach_files=True).value)
            for key in ("guild", "guild_id", "guild_locale"):
                payload.pop(key, None)
        return emit(event, payload, *more, **options)

    def make():
        chats.add((channel := club.other_channel()).id)
        return channel

    club.backend.emit = emit_from_a_chat
    yield make
    paths = [request.path for request in club.env.http_requests]
    assert not [path for path in paths for channel in chats if f"/channels/{channel}" in path]
