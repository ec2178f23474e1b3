"""Where the app works because someone installed it: the bot is no member, and hears only interactions."""

from dataclasses import dataclass

from discord import Permissions

from tests.wire.world import Channel, Guild

ON_A_SERVER, WITH_THE_BOT, AMONG_PEOPLE = 0, 1, 2
FOLLOW_UPS = 5
# Like all that has no server, it is on shard 0.
NO_SERVER = Guild(0, "", "en-US")


@dataclass(eq=False)
class Chat(Channel):
    context: int = AMONG_PEOPLE
    installer: object = None
    blocked_words: tuple = ()  # by the server's AutoMod
    slowed: tuple = ()  # the people whom slow mode holds back, which no permission shows

    def __post_init__(self):
        self.bot_permissions = Permissions(attach_files=True, embed_links=True, mention_everyone=True)

    def payload(self):
        if self.context == ON_A_SERVER:
            return super().payload()
        kind = 1 if self.context == WITH_THE_BOT else 3
        return {"id": str(self.id), "type": kind, "recipients": [], "owner_id": str(self.installer.id)}

    def offers(self, command, person):
        installed = person is self.installer and 1 in (command.get("integration_types") or ())
        return installed and self.context in (command.get("contexts") or ())

    def hides_answer(self, person, files):
        """The app is held to the member's own permissions."""
        needed = Permissions(use_external_apps=True, send_messages=True, attach_files=bool(files))
        return self.context == ON_A_SERVER and (person in self.slowed or not needed <= person.permissions)

    def rewrite(self, event, person):
        """An interaction, from how it would come on a server with the bot."""
        event |= {"context": self.context, "authorizing_integration_owners": {"1": str(self.installer.id)}}
        if self.context != ON_A_SERVER:
            event["user"] = person.user
            for key in ("guild", "guild_id", "guild_locale", "member"):
                del event[key]
