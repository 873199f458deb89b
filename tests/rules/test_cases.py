import json
from pathlib import Path

import pytest

from tests.rules.drivers import DRIVERS


def pytest_generate_tests(metafunc):
    folder = Path(metafunc.config.getoption("--cases") or Path(__file__).parent / "cases")
    cases = [
        pytest.param(system, case, id=f"{system}: {case.get('name', number)}")
        for system in DRIVERS
        if (file := folder / f"{system}.jsonl").exists()
        for number, case in enumerate(map(json.loads, filter(str.strip, file.read_text("utf-8-sig").splitlines())), 1)
    ]
    if not cases:
        raise pytest.UsageError(f"{folder} has no cases. It should hold files such as steel-age.jsonl.")
    metafunc.parametrize(("system", "case"), cases)


def test_case(system, case):
    DRIVERS[system](case)
