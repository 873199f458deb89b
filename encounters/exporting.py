"""Gathering an encounter for its file, with its pictures, its journal pages and the places that it leads to."""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict, replace

from campaigns import pictures
from campaigns.models import Campaign
from campaigns.pictures import of_foes
from encounters import exports
from encounters.exports import BuilderExtras, EncounterFile, LinkedPage, PlaceFile
from encounters.features import exits
from encounters.models import Encounter
from play.maps import map_pictures
from rules.common import file_checks
from rules.common.features import Feature, Person, Pin, Prop
from rules.common.folding import fold_name
from rules.engine.errors import Illegal

_INSTEAD = "Export each alone, or the whole campaign under Files."


def file_of(encounter: Encounter, alone: bool) -> bytes:
    """It refuses to write what couldn't be imported."""
    campaign, keys = encounter.campaign, [] if alone else list(exits.reached_from(encounter))
    if len(keys) > exports.MAX_JOINED:
        raise Illegal(f"Its exits lead to {len(keys)} places, and a file holds {exports.MAX_JOINED} more. {_INSTEAD}")
    # In the file they are numbered, so that it is the same whichever campaign they are in.
    numbers = {key: str(number) for number, key in enumerate([encounter.key, *keys], 1)}
    others = sorted(campaign.encounters.with_plans().filter(key__in=keys), key=lambda one: keys.index(one.key))
    first, *joined = (place_file(one, numbers) for one in (encounter, *others))
    features = [one for place in (first, *joined) if place.layout for one in place.layout.features]
    pages = _pages(campaign, features)
    shown = {one.picture for one in features if isinstance(one, Prop | Person)}
    shown.update(found[1] for page in pages for found in exports.PICTURE_ADDRESS.finditer(page.body))
    if max(len(pages), len(shown - {""})) > exports.MAX_ATTACHED:
        raise Illegal(f"A file holds {exports.MAX_ATTACHED} pictures, and as many journal pages. {_INSTEAD}")
    held = EncounterFile(
        **asdict(replace(first, version=exports.FORMAT)),
        versions=campaign.system.upgrader.versions,
        joined=tuple(joined),
        pages=pages,
        pictures=picture_contents(campaign, shown),
    )
    held = replace(held, foes_pictures=of_foes.contents(campaign, exports.foes_picture_keys(held.places)))
    if len(file := file_checks.written(held)) > exports.MAX_BYTES:
        size, most = -(-len(file) // file_checks.MB), exports.MAX_BYTES // file_checks.MB
        raise Illegal(f"That would be {size} MB, and an encounter's file can be {most} MB. {_INSTEAD}")
    return file


def place_file(encounter: Encounter, numbers: dict[str, str], with_party: bool = True) -> PlaceFile:
    """`numbers` are the places' keys in the file. Without the party it still has their squares."""
    campaign, plan = encounter.campaign, exits.with_destinations(encounter.plan, numbers)
    if not with_party:
        squares = {f"start{number}": place for number, place in enumerate(plan.places.values(), 1)}
        plan = replace(plan, places=squares, takes_part={})
    party, picture = plan.party(campaign) if with_party else [], map_pictures.find(campaign, plan.backdrop)
    content = pictures.content_of(picture) if picture else b""
    layout = BuilderExtras(
        party=tuple(hero.piece for hero in party),
        backdrop=replace(plan.backdrop, picture="") if plan.backdrop and content else None,
        key=numbers[encounter.key],
        **{name: getattr(plan, name) for name in exports.AS_IN_THE_PLAN},
    )
    setup = replace(plan.setup(campaign, party), map=plan.map)
    return PlaceFile(**asdict(setup), name=encounter.name, layout=layout, picture=content)


def _pages(campaign: Campaign, features: Sequence[Feature]) -> tuple[LinkedPage, ...]:
    """Of several with one title, the oldest, as for any link."""
    keys = {fold_name(one.page) for one in features if isinstance(one, Person | Pin) and one.page}
    found = {
        page.title_key: page for page in campaign.pages.filter(title_key__in=keys, is_deleted=False).order_by("-pk")
    }
    return tuple(LinkedPage(found[key].title, found[key].body) for key in sorted(found))


def picture_contents(campaign: Campaign, keys: Iterable[str]) -> dict[str, bytes]:
    return {one.key: content for one in campaign.pictures.filter(key__in=keys) if (content := pictures.content_of(one))}
