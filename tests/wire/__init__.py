"""A stand-in for Discord on loopback, gateway and REST, for running the bot as a real process.

    async with StandIn(rate_limits=True, seed=7) as discord:
        party = Party(discord, people=4)              # in a new channel of a new server
        bot = await discord.launch(tmp_path)          # python -m bot, with SQLite in that folder
        await bot.connected()
        await party.start(target=0, computers=1)
        await party.play(moves=10)
        await bot.kill()
        bot = await discord.launch(tmp_path)
        result = await party.play()                   # the message with Rematch
        assert await bot.stop() == 0, bot.log
        assert not discord.violations

It all runs on the caller's event loop, and every time is `time.monotonic()`. Only `time()` is the date,
which `let_time_pass(seconds)` moves on, and the bot with it.

The world
    `add_guild(shard=)`, `add_channel(guild)` and `add_person(name, locale=, admin=)` give the same ids in
    every run. `channel.bot_permissions` can be changed, and `messages.delete(message)` is a moderator's or
    a dismissal. `application.add_emoji(name)` spares the bot an upload. A client in this process needs
    `token`, `api_url` and `gateway_url`. What the bot makes is in `guild.threads` and `guild.events`.
    With `application.user_install` on, `add_chat(installer, context)` is a place that the bot is not in:
    five follow-ups a token, AutoMod's `blocked_words`, and answers made private for a person who is `slowed`
    or lacks Use External Apps, Send Messages or, for a file, Attach Files.
    `remove_bot(guild)` kicks the bot, until `invite_bot(guild)`. `application.switch_on_activities()` adds
    the command that a sync must keep.

Roles
    `roles.add(guild, name, **permissions)` and `roles.add_for_bot(guild, manage_roles=True)` each rank above
    the last. `role.holders` and `guild.left` are sets of ids, which change unknown to the bot. A command
    takes a role or a channel as a value. `channel.overwrites[role.id]` reaches the bot at its login or by
    `channel_changed(channel)`, but obfuscated if `bot_permissions` lacks View Channel. On a server added with
    `two_factor=True`, moving a role gets 60003 unless `user["mfa_enabled"]` is set.

People
    `person.command(channel, "uno start", target=0)`, `tap(message, "Join")` and `choose(message, "Pairs")`
    send at once and return an Interaction: `await it.answered()`, `it.original`, `it.answer_type`,
    `it.sent_at`, `it.answered_at`. So do `menu_command(channel, name, member)` and, for the form that
    answered `it`, `submit(it, text)`. `person.say(channel, text)` is chat. A Message has `text`, `labels`,
    `controls`, `components`, `attachments`, `reactions` and `viewer_id`, and changes in place.
    `await channel.until(condition, timeout)` waits for what is shown.

Scripted players
    `Party.start` and `play` retry lost taps and ask for their hands after a restart. To offer moves on a
    schedule, run `party.step()` as a task at each tick, and `recover()` when nobody has been `on_turn` for
    long. They read English, and play every deck and house rule: `start(deck="flip", choose=["Party rules"])`.
    With `forgets=0.2` they miss that share of their UNO calls, and then call late or are caught.
    `Alone(discord, "uno solo")` is a party of one, also for "uno daily", and `Climber` plays the ladder.
    `front_door.py` has parties that start from a server's home or from a challenge.

Processes
    `launch(folder, command=, database_url=, pace=, env=)` gives a BotProcess: `connected()`, `logged(text)`,
    `log`, `pid`, `signal(number)`, `stop()`, `kill()`, `wait()`. Each has its own `port`, which marks its
    requests and gateway sessions. Those still running are killed when the stand-in closes. With
    `command=forked.FORKED` a start skips the imports.

Limits
    `limits.enabled` switches the rate limits, and `limits.overall`, `channel`, `reaction`, `token` and
    `threads` set them. `interactions.answer_within` and `token_life` are 3 seconds and 15 minutes;
    `interactions.give_up()` ends the time of all that are unanswered.
    With `gateway.identify_every = 5`, only `gateway.max_concurrency` shards may identify in that time, over
    all processes. The others get an invalid session, and are listed in `gateway.too_soon`.
    `gateway.identified` has (time, shard) for each that was let in.

Faults
    `faults.rate` of the requests whose route contains `faults.route` fail, by `faults.kinds` in turn, and
    `faults.plan("reset after", "callback")` fails the next such one. `faults.delay = (least, most)` holds
    each request before it takes effect, `faults.hang` is the length of a hang, and `faults.repeat_rate` of
    the events come twice. `gateway.drop(resumable=)` and `gateway.ask_to_reconnect()` end the sockets, and
    `with discord.outage():` cuts everything off. With `faults.channel` set, only the bot's own requests to
    that channel fail. `faults.block(seconds)` is Cloudflare's 429: no `Via`, and for every request.
    `faults.refuse(route, code, reason, holding=)` plants a refusal, for requests whose body holds that text.

Evidence
    `violations` lists malformed requests and unknown routes and, when DISCORD_OPENAPI names Discord's API
    description, bodies that depart from it (`validate=False` skips that). `meters` counts `routes`,
    `statuses`, `codes` and `faults`, logs the last `log` `requests` and `interactions`, gives the stand-in's
    own `lag()` and `cpu_share()`, and can be `reset()`. Functions added to `on_message` get (change, message)
    for "create", "update", "delete" and "react", and those in `on_answer` each answered interaction.
    Those in `on_request` get each request whole: (time, route, ids, query, body, files, status).

Memory is bounded: beyond `history` messages a channel silently forgets chat, then the message longest
unchanged; uploads keep only their name and size; dead tokens and sessions are dropped.

Not modelled: what an archived thread refuses, private threads, people's reactions, autocomplete, mentions,
privileged intents (they are refused), and the limit on edits to old messages.
"""

from tests.wire.alone import Alone
from tests.wire.party import Party
from tests.wire.stand_in import StandIn

__all__ = ["Alone", "Party", "StandIn"]
