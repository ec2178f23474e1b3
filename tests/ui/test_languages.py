"""Who reads what in which language, and each member's preferences."""

HANDS = ["RS RD W W4 GR", "B1 B2 B5"]
LOCALES = {"it", "es-ES", "es-419", "pt-BR", "fr", "de", "ru", "pl", "tr", "id"}


async def start(club, people):
    lobby = await people[0].run("uno start")
    await people[1].tap("join", lobby)
    await people[0].tap("start", lobby)
    await club.arrange(HANDS, top="R9")
    return people


async def test_the_table_follows_the_starter_and_each_hand_its_holder(club):
    ann, bob = await start(club, [club.person(locale="it"), club.person(locale="de")])
    assert "Rosso" in club.table
    assert "Rosso" in ann.hand
    assert "Deine Karten" in bob.hand
    assert {"Salto", "Cambio", "Jolly"} <= set(ann.hand.labels)


async def test_four_people_at_one_table_each_read_their_own_language(club):
    people = [club.person(locale=locale) for locale in ("ru", "pl", "tr", "id")]
    lobby = await people[0].run("uno start")
    for person in people[1:]:
        await person.tap("join", lobby)
    await people[0].tap("start", lobby)
    await club.arrange([*HANDS, "Y1 Y2", "G1 G2"], top="R9")
    assert "Красный" in club.table
    for person, words in zip(people, ("Красный", "Twoje karty", "Kartların", "Kartumu"), strict=True):
        assert words in person.hand


async def test_a_language_that_the_bot_lacks_gets_english_and_a_regional_one_its_own(club):
    _, bob = await start(club, [club.person(locale="ja"), club.person(locale="es-419")])
    assert "**Red**" in club.table
    assert "Tus cartas" in bob.hand


async def test_an_admins_language_holds_for_public_messages_at_once(club):
    ann, _ = await start(club, [club.person(locale="it"), club.person()])
    admin = club.person(manage_guild=True)
    await admin.run("uno-admin settings")
    await admin.choose("Français")
    assert "Rouge" in club.table
    assert "Rosso" in ann.hand


async def test_a_members_own_language_overrides_discords_and_is_kept(club):
    ann, _ = await start(club, club.people(2))
    await ann.run("uno preferences")
    await ann.choose("Português do Brasil")
    assert "Vermelho" in ann.hand
    await club.restart()
    assert "Vermelho" in await ann.run("uno hand")
    assert "**Red**" in club.table


async def test_plain_words_leave_no_picture_in_the_hand(club):
    ann, _ = await start(club, club.people(2))
    await ann.run("uno preferences")
    await ann.choose("Cards as plain words")
    hand = ann.hand
    assert hand.labels[:5] == ["Red Skip", "Red Draw Two", "Green Reverse", "Wild", "Wild +4"]
    assert "Red 9" in hand
    assert "[" not in hand
    assert not any("emoji" in part or "media" in part for part in hand.parts)


async def test_pings_can_be_switched_off(club):
    ann, _ = await start(club, club.people(2))
    await ann.run("uno preferences")
    await ann.choose("Turn pings: off")
    await club.wait(59)
    assert len(club.messages()) == 1


async def test_descriptions_are_translated_and_names_are_not(club):
    (sync,) = [request for request in club.env.http_requests if request.method == "PUT"]
    (uno,) = [group for group in sync.json if group["name"] == "uno"]
    (start,) = [command for command in uno["options"] if command["name"] == "start"]
    for part in (uno, start, *start["options"]):
        assert not part.get("name_localizations")
        assert set(part["description_localizations"]) == LOCALES
        assert part["description"] not in part["description_localizations"].values()
