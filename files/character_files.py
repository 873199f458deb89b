"""A character as JSON: its profile, its sheet and its portrait."""

from io import BytesIO

from msgspec import Struct
from msgspec.structs import replace

from campaigns import log, pictures
from campaigns.models import Member
from characters import roster
from characters.abilities import withholding
from characters.abilities.granting import abilities_problem
from characters.belongings.outfitting import kit_problem
from characters.belongings.stacks import check_stored
from characters.models import Character
from characters.profile import PORTRAIT_SIDE, Profile
from files import old_belongings
from rules.common import file_checks
from rules.common.documents import plain
from rules.common.setup import SheetDocument
from rules.engine.errors import Illegal
from rules.engine.upgrading import Versions, versions_in

FORMAT = 1
MAX_BYTES = 5 * file_checks.MB


class CharacterFile(Struct, kw_only=True, forbid_unknown_fields=True):
    steelage: str = "character"
    version: int = FORMAT
    system: str
    versions: Versions = Versions()
    profile: Profile
    sheet: SheetDocument
    is_half_made: bool = False
    portrait: bytes = b""


def export(character: Character, for_gm: bool = True) -> bytes:
    sheet = character.document["sheet"]
    picture = character.campaign.pictures.filter(key=character.profile.portrait).first()
    return file_checks.written(
        CharacterFile(
            system=character.campaign.system_id,
            versions=character.campaign.system.upgrader.versions,
            profile=replace(character.profile, portrait=""),
            sheet=sheet if for_gm else withholding.for_a_player(character.campaign, sheet),
            is_half_made=bool(character.stage),
            portrait=pictures.content_of(picture) if picture else b"",
        )
    )


def import_character(member: Member, file: bytes) -> Character:
    """Import a character. A player's must be legal, as one made here would be. The GM's needn't."""
    campaign, system, what = member.campaign, member.campaign.system, "a character"
    file_checks.check_stamp(value := file_checks.json_in(file, MAX_BYTES, what), "character", FORMAT, system.id)
    is_old = old_belongings.kept_as_text(system.upgrader, versions_in(value.get("versions", {})))
    listed_items = old_belongings.take_text(value) if is_old else ""
    system.upgrader.upgrade_stamped(value, CharacterFile)
    brought = file_checks.shaped(value, CharacterFile, what)
    sheet = system.full_sheet(withholding.restored(campaign, system.full_sheet(brought.sheet)))
    check_stored(system, sheet.get("things", {}))
    if beyond := system.beyond_a_character(system.sheet(sheet)):
        raise Illegal(" ".join(beyond))
    problems = (
        [] if member.is_gm or brought.is_half_made else [text for _, text in system.problems(system.sheet(sheet))]
    )
    if problems:
        raise Illegal(f"{' '.join(problems)} The GM can import it as it is.")
    portrait = ""
    if brought.portrait:
        portrait = pictures.store(
            campaign, pictures.reencoded(BytesIO(brought.portrait), PORTRAIT_SIDE, square=True)
        ).key
    profile = replace(brought.profile, name=roster.unused_name(campaign, brought.profile.name), portrait=portrait)
    document = {"profile": plain(profile), "sheet": sheet}
    if listed_items:
        document = old_belongings.with_text(system, document, listed_items, old_belongings.lookup_in(campaign))
    waits_for_the_gm = not member.is_gm and (
        kit_problem(campaign, system.sheet(document["sheet"])) or abilities_problem(campaign, document["sheet"])
    )
    stage = "identity" if brought.is_half_made else roster.REVIEW if waits_for_the_gm else ""
    character = roster.create_character(campaign, None if member.is_gm else member, document, stage)
    if not character.stage:
        log.note(campaign, f"{character.name} joins the party, from a file that {member.name} brought.", tone="good")
    return character
