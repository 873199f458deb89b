from typing import Annotated, Literal

import pytest
from msgspec import Meta, defstruct

from rules.common.upgrades import renamed_field, renamed_step
from rules.percentile.combat.turns import Turn
from rules.percentile.downtime.checks import SimpleTest
from rules.percentile.steps import STEPS
from rules.percentile.system import Percentile
from rules.registry import SYSTEMS
from tests.files.test_upgrading import WITH_RENAMED, RenamedTest
from tests.stored_shapes.comparing import breaks
from tests.stored_shapes.describing import Shapes
from tests.stored_shapes.snapshots import REFRESH, Snapshot


@pytest.mark.parametrize("id", [None, *SYSTEMS])
def test_stored_shapes_are_as_the_snapshot_has_them(id):
    snapshot = Snapshot(SYSTEMS.get(id))
    if objection := snapshot.objection():
        pytest.fail(objection, pytrace=False)
    if snapshot.is_stale() or not snapshot.committed:
        pytest.fail(f"Stored shapes have changed, and need no further upgrade. Run: {REFRESH}", pytrace=False)


def snapshot_with(steps, *upgrades):
    system = Percentile()
    system.steps, system.upgrades = steps, [*system.upgrades, *upgrades]
    return Snapshot(system)


def test_a_renamed_field_is_objected_to_until_it_has_its_own_upgrade():
    for unrelated in ([], [renamed_field(Turn, "skill", "ability")]):
        objection = snapshot_with(WITH_RENAMED, *unrelated).objection()
        assert "RenamedTest.skill is gone" in objection
        assert "upgrades.py" in objection
    upgraded = snapshot_with(WITH_RENAMED, renamed_field(RenamedTest, "skill", "ability"))
    assert (upgraded.objection(), upgraded.is_stale()) == ("", True)


def test_a_changed_tag_needs_an_upgrade_and_a_changed_class_name_nothing():
    class Moved(SimpleTest, frozen=True):
        pass

    class Retagged(SimpleTest, frozen=True, tag="simple_test"):
        pass

    others = [step for step in STEPS if step is not SimpleTest]
    assert not snapshot_with([*others, Moved]).is_stale()
    assert snapshot_with([*others, Retagged]).unmet() == ["stored step test is gone"]
    assert snapshot_with([*others, Retagged], renamed_step("test", "simple_test")).unmet() == []


def upto(most):
    return Annotated[int, Meta(le=most)]


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ([], [("a", int, 0)], None),
        ([("a", upto(5))], [("a", upto(9), 0)], None),
        ([("a", Literal["x"])], [("a", Literal["y"] | Literal["x"] | None)], None),
        ([("a", tuple[int, ...])], [("a", list[int])], None),
        ([], [("a", int)], "has no default"),
        ([("a", int, 0)], [], "is gone"),
        ([("a", upto(9))], [("a", upto(5))], "has a tighter limit (le)"),
        ([("a", list[bool])], [("a", list[int])], "can no longer be bool"),
        ([("a", int | None)], [("a", int)], "can no longer be null"),
        ([("a", Literal["x", "y"])], [("a", Literal["x"])], "can no longer be 'y'"),
        ([("a", str)], [("a", Literal["x"])], "can no longer be str"),
        ([("a", tuple[int, int])], [("a", tuple[int, int, int])], "has another length"),
        ([("a", int, 0)], [("a", int, 1)], "has another default, and defaults are left out when saving"),
    ],
)
def test_which_changes_break_what_is_stored(old, new, why):
    old, new = (Shapes({"it": dict[str, defstruct("It", fields, omit_defaults=True)]}).entries for fields in (old, new))
    assert [one.why for one in breaks(old, new)] == ([why] if why else [])
