"""The messages marked in the source.

Babel's own extractor cannot see into an f-string before Python 3.12, so this walks the syntax tree.
"""

import ast
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).parents[2]
# How many of a call's first arguments are messages.
MARKS = {"N_": 1, "say": 1, "plural": 2}
# The longest text that Discord takes for each argument of a builder in bot/ui/components.py.
BUILDERS = {
    "button": {0: 80},
    "steady_button": {0: 80},
    "option": {0: 100, 2: 100},
    "menu": {1: 150},
    "channel_menu": {1: 150},
    "form": {1: 45, 2: 45},
}


@dataclass
class Marked:
    """A message is a string, or a pair of singular and plural."""

    files: dict = field(default_factory=lambda: defaultdict(set))
    longest: dict = field(default_factory=dict)
    escaped: list = field(default_factory=list)

    def limit(self, message, most):
        self.longest[message] = min(most, self.longest.get(message, most))


def sources():
    paths = sorted(path for package in ("bot", "cogs") for path in (ROOT / package).rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}


def marked(texts):
    found = Marked()
    for path, text in texts.items():
        if not any(mark in text for mark in MARKS):
            continue
        nodes = list(ast.walk(ast.parse(text)))
        values = _assignments(nodes)
        for call in sorted(filter(_name, nodes), key=lambda call: (call.lineno, call.col_offset)):
            if message := _message(call):
                found.files[message].add(path)
            elif _name(call) in MARKS and not _says_a_marked_variable(call, values):
                found.escaped.append(f"{path}:{call.lineno}")
            for position, most in BUILDERS.get(_name(call), {}).items():
                for argument in call.args[position : position + 1]:
                    for message in _messages_in(argument, values):
                        found.limit(message, most)
    return found


def _name(node):
    if isinstance(node, ast.Call):
        return getattr(node.func, "attr", None) or getattr(node.func, "id", None)
    return None


def _message(node):
    count = MARKS.get(_name(node))
    if not count or len(node.args) < count or not all(map(_is_text, node.args[:count])):
        return None
    return node.args[0].value if count == 1 else (node.args[0].value, node.args[1].value)


def _messages_in(node, values):
    parts = values[node.id] if isinstance(node, ast.Name) else [node]
    return [message for part in parts for inner in ast.walk(part) if (message := _message(inner))]


def _assignments(nodes):
    values = defaultdict(list)
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in getattr(node, "targets", None) or [node.target]:
                if isinstance(target, ast.Name):
                    values[target.id].append(node.value)
    return values


def _says_a_marked_variable(call, values):
    return _name(call) == "say" and bool(call.args) and _is_marked_variable(call.args[0], values)


def _is_marked_variable(node, values):
    if isinstance(node, ast.IfExp):
        return _is_marked_variable(node.body, values) and _is_marked_variable(node.orelse, values)
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return isinstance(node, ast.Name) and not any(map(_holds_bare_text, values[node.id]))


def _holds_bare_text(node):
    if isinstance(node, ast.IfExp):
        return _holds_bare_text(node.body) or _holds_bare_text(node.orelse)
    if isinstance(node, ast.Dict):
        return any(map(_holds_bare_text, node.values))
    return _is_text(node) and bool(node.value)


def _is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)
