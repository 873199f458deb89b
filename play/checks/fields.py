"""The field that picks a check's difficulty. Its value goes straight into a `Check`."""

from typing import Any

from django import forms

from rules.common.system import System


def difficulty_field(system: System[Any, Any], initial: str = "") -> forms.ChoiceField:
    checks = system.checks
    usual = str(checks.usual_difficulty)
    return forms.ChoiceField(label="Difficulty", choices=list(checks.difficulties.items()), initial=initial or usual)
