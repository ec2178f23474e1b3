"""Who may do what, and where. Each check raises `Declined`, with the reason in the asker's words."""

from discord import Interaction
from discord.ext import commands

from bot.clock import now
from bot.i18n import N_
from bot.storage import ServerSettings
from bot.ui import permissions
from bot.ui.ask import Ask, Declined
from bot.ui.components import link
from bot.ui.links import solo_button


async def may_play_alone(ask: Ask) -> None:
    """Raises Declined unless the asker may. That takes no permission and no channel."""
    fmt, interaction = ask.fmt, ask.interaction
    if not ask.in_chat and interaction.client.get_guild(ask.guild) is None:
        invite = permissions.invite_link(interaction.application_id, ask.guild)
        raise Declined(
            fmt.say(
                "Only the commands were added to this server, and not the bot itself. "
                "Someone with Manage Server can add it: {link}",
                link=f"<{invite}>",
            ),
            link(fmt.say("Add the bot"), invite),
        )
    await refuse_if_banned(ask)


async def may_post_here(ask: Ask) -> ServerSettings:
    """Raises Declined unless the asker may also bring UNO before the others in this channel."""
    settings = await _played_here(ask)
    require_own_permissions(ask)
    return settings


def require_own_permissions(ask: Ask, *, in_new_thread: bool = False) -> None:
    """The bot posts nothing, and makes no thread, for a member who could not. Anyone can tap a button."""
    if ask.in_chat:
        return  # Discord itself holds the app to the member's permissions there
    own = ask.interaction.permissions
    if in_new_thread or ask.parent:
        needed = {N_("Send Messages in Threads"): own.send_messages_in_threads}
    else:
        needed = {N_("Send Messages"): own.send_messages}
    if in_new_thread:
        needed[N_("Create Public Threads")] = own.create_public_threads
    if missing := [name for name, allowed in needed.items() if not allowed]:
        words = ask.fmt.say(
            "For that you need these permissions in this channel: {permissions}.",
            permissions=_listed(ask, missing),
        )
        raise Declined(words, solo_button(ask.fmt))


async def _played_here(ask: Ask) -> ServerSettings:
    await may_play_alone(ask)
    fmt, settings = ask.fmt, await ask.settings()
    if not ask.may_play(settings):
        listed = ", ".join(f"<#{allowed}>" for allowed in settings.channels)
        raise Declined(
            fmt.say("On this server UNO is played in {channels}.", channels=listed), solo_button(fmt)
        )
    if missing := permissions.lacking_to_be_seen(ask.interaction):
        words = fmt.say(
            "Nobody else would see it: you need {permissions} in this channel. "
            "Ask an admin for that, or to add the bot itself; or play in a direct message.",
            permissions=fmt.listed([f"**{fmt.say(name)}**" for name in missing]),
        )
        invite = permissions.invite_link(ask.interaction.application_id, ask.interaction.guild_id)
        raise Declined(words, solo_button(fmt), link(fmt.say("Add the bot"), invite))
    return settings


async def allowed_here(ask: Ask, *, in_new_thread: bool = False) -> ServerSettings:
    """Raises Declined unless the asker may play here, and the bot has all that it needs."""
    settings = await _played_here(ask)
    require_own_permissions(ask, in_new_thread=in_new_thread)
    _require_bots_permissions(ask, in_new_thread=in_new_thread)
    return settings


async def may_resume_here(ask: Ask) -> None:
    """Whoever could take a seat can go on with that match, even if they may not post."""
    await _played_here(ask)
    _require_bots_permissions(ask)


def _require_bots_permissions(ask: Ask, *, in_new_thread: bool = False) -> None:
    if not ask.in_chat and (missing := permissions.lacking(ask.interaction, in_new_thread=in_new_thread)):
        raise Declined(
            ask.fmt.say(
                "The bot needs more permissions in this channel. Ask an admin to allow: {permissions}.",
                permissions=_listed(ask, missing),
            ),
            solo_button(ask.fmt),
        )


def _listed(ask: Ask, names: list[str]) -> str:
    return ", ".join(f"**{ask.fmt.say(name)}**" for name in names)


async def refuse_if_banned(ask: Ask) -> None:
    ban = await ask.store.bans.of(ask.guild, ask.user, now())
    if ban is None:
        return
    if ban.until is None:
        raise Declined(ask.fmt.say("You are banned from UNO on this server until a manager lifts the ban."))
    when = f"<t:{round(ban.until)}:f>"
    raise Declined(ask.fmt.say("You are banned from UNO on this server until {when}.", when=when))


class ForManagers(commands.Cog):
    """A cog whose commands and buttons take the Manage Server permission."""

    def interaction_check(self, interaction: Interaction, /) -> bool:
        """For taps too: a server can open `/uno-admin` to anyone, and a menu outlasts a role."""
        Ask.of(interaction).require_server()
        if not interaction.permissions.manage_guild:
            raise Declined(Ask.of(interaction).fmt.say("That takes the Manage Server permission."))
        return True
