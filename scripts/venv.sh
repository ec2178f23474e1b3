# Sourced by the other scripts, from the project's root.
# `prepare FILE` makes .venv if it is missing, and installs FILE and the project when either has changed.

# The bot runs without these, and a new Python has no wheel of them at first.
OPTIONAL='^(asyncpg|orjson|uvloop)=='

make_venv() {
    if [ ! -x .venv/bin/python ]; then
        for python in python3 python python3.14 python3.13 python3.12 python3.11 ""; do
            if [ -z "$python" ]; then
                echo "uno-bot needs Python 3.11 or later: install it from https://www.python.org/downloads/" >&2
                exit 2
            fi
            "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
        done
        echo "Making the virtual environment .venv" >&2
        if ! "$python" -m venv --clear .venv; then
            rm -rf .venv
            echo "Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv." >&2
            exit 2
        fi
    fi
}

pip_install() {
    .venv/bin/python -m pip install --quiet --disable-pip-version-check "$@"
}

prepare() {
    make_venv
    wanted=$({ pwd; cat pyproject.toml requirements*.txt; } | cksum)
    stamp=".venv/$1.installed"
    [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
    if included=$(sed -n 's/^-r //p' "$1") && [ -n "$included" ]; then
        (prepare "$included")
    fi
    echo "Installing $1" >&2
    grep -Ev "^-r |$OPTIONAL" "$1" >.venv/needed.txt
    pip_install -r .venv/needed.txt
    [ "$1" != requirements.txt ] || pip_install --no-deps -e .
    { grep -E "$OPTIONAL" "$1" || true; } | while read -r package; do
        pip_install --only-binary :all: "$package" 2>/dev/null ||
            echo "Going on without ${package%%==*}, which could not be installed" >&2
    done
    echo "$wanted" >"$stamp"
}
