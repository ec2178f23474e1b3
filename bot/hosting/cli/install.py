"""Why a library could not be imported, when the cause is in how it was installed."""

# Each of these writes its own files over discord.py's.
_FORKS = ("py-cord", "discord.py-self", "discord.py-message-components")


def broken_install(error: ImportError | AttributeError) -> str | None:
    from importlib import metadata

    for fork in _FORKS:
        if any(metadata.distributions(name=fork)):
            return (
                f"{fork} is installed, and replaces discord.py's files: "
                "give the bot a virtual environment of its own, as scripts/run does"
            )
    if isinstance(error, ModuleNotFoundError) and not str(error.name).startswith(("bot.", "cogs.")):
        return f"this Python lacks {error.name}: use scripts/run, or pip install -r requirements.txt"
    return None
