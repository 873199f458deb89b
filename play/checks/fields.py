"""The fields that pick a check's skill and difficulty. Their values go straight into a `Check`."""

from typing import Any

from django import forms

from rules.common.system import System


def skill_field(system: System[Any, Any], initial: str = "") -> forms.ChoiceField:
    checks = system.checks
    return forms.ChoiceField(
        label="Skill", choices=list(checks.skills.items()), initial=initial or checks.usual_skills["find"]
    )


def difficulty_field(system: System[Any, Any], initial: str = "") -> forms.ChoiceField:
    checks = system.checks
    usual = str(checks.usual_difficulty)
    return forms.ChoiceField(label="Difficulty", choices=list(checks.difficulties.items()), initial=initial or usual)
