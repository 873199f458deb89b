"""Every system is laid out alike, and nothing in the rules imports in a circle."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import rules
from rules.registry import SYSTEMS

RULES = Path(rules.__file__).parent
FOLDERS = {
    "sheet": {"legality", "model", "sections"},
    "combat": {"board", "fighter", "rolls", "rounds", "tactics", "turns"},
    "downtime": {"checks", "economy", "procedures"},
    "gm": {"harm", "referee", "rulings"},
    "presentation": {"columns", "display", "odds", "scene"},
}
BESIDE_THEM = {"__init__.py", "system.py", "steps.py", "upgrades.py", "reference.md", "content"}


@pytest.mark.parametrize("id", SYSTEMS)
def test_a_system_has_the_five_folders_and_the_usual_files(id):
    package = RULES / id.replace("-", "_")
    names = {path.name for path in package.iterdir() if path.is_file() or any(path.glob("*.*"))}
    assert {name for name in names if name != "__pycache__" and not name.startswith(".")} == {*FOLDERS, *BESIDE_THEM}
    for folder, usual in FOLDERS.items():
        assert usual <= {path.stem for path in (package / folder).glob("*.py")}, folder


def imports_in(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]


@pytest.fixture(scope="module")
def modules():
    return {
        ".".join(path.relative_to(RULES.parent).with_suffix("").parts): ast.parse(path.read_text("utf-8"))
        for path in RULES.rglob("*.py")
    }


def test_no_module_imports_itself_by_way_of_others(modules):
    graph = {}
    for module, tree in modules.items():
        named = set()
        for node in imports_in(tree):
            if isinstance(node, ast.Import):
                named |= {alias.name for alias in node.names}
            else:
                named |= {node.module, *[f"{node.module}.{alias.name}" for alias in node.names]}
        graph[module] = named & modules.keys()
    assert "rules.engine.board" in graph["rules.engine.steps"]
    # A circle raises CycleError, which lists its modules.
    TopologicalSorter(graph).prepare()


def test_every_import_is_at_the_top_of_its_module(modules):
    buried = [
        f"{module}:{node.lineno}"
        for module, tree in modules.items()
        for node in imports_in(tree)
        if node not in tree.body
    ]
    assert not buried
