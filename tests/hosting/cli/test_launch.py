import pytest

from bot.hosting.cli.launch import arguments_for


@pytest.mark.parametrize(
    ("env_file", "given", "run"),
    [
        ("", [], ["demo"]),
        ("DISCORD_TOKEN=", ["--no-browser", "--port", "8000"], ["demo", "--no-browser", "--port", "8000"]),
        ("DISCORD_TOKEN=a.b.c", ["--no-browser"], []),
        ("DISCORD_TOKEN=a.b.c", ["demo", "--port", "8000"], ["demo", "--port", "8000"]),
        ("DISCORD_TOKEN=a wrong one", [], []),
        ("", ["doctor"], ["doctor"]),
    ],
)
def test_scripts_run_falls_back_to_the_demo_only_for_want_of_a_token(
    tmp_path, monkeypatch, capsys, env_file, given, run
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    (tmp_path / ".env").write_text(env_file)
    assert arguments_for(given) == run
    said = capsys.readouterr().err
    assert ("Reset Token" in said) == ("scripts/run setup" in said) == (run == ["demo", *given])
