async def test_no_name_pings_anyone_anywhere(club):
    victim = club.person()
    people = [club.person(name) for name in ("@everyone", f"<@{victim.id}>", "#[a](b){n}")]
    await club.deal(["R5", "B1", "B2"], top="R9", people=people, options={"target": 0})
    assert "\\#\\[a\\](b){n}" in club.table
    await people[1].run("uno kick", player=people[0])
    await people[0].tap("R5")
    await people[0].run("uno standings")

    bodies = [
        request.json.get("data", request.json)
        for request in club.env.http_requests
        if type(request.json) is dict
    ]
    messages = [body for body in bodies if "components" in body]
    assert len(messages) > 10
    assert all(body["allowed_mentions"] == {"parse": []} for body in messages)
    assert not any("@everyone" in shown or f"<@{victim.id}>" in shown for shown in people[0].sees())
