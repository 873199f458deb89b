"""What can be done between fights, and by whom."""

from rules.common.orders import Order
from rules.steel_age.rest import Rest
from rules.steel_age.trials import Check, ContactRequest, DefendedCheck, Revive, SetWorking, StopBleeding

PROCEDURES = [
    Order("Check", Check, given_by="player"),
    Order("Defended check", DefendedCheck, given_by="player"),
    Order("Ask a contact", ContactRequest, "Failing by 4 or more sours the relationship.", "player"),
    Order(
        "Set Working or ritual", SetWorking, "Its Strain lingers until a night's sleep.", "player", in_peace_only=True
    ),
    Order("Stabilize", StopBleeding, "Stops Bleeding Out, and restores no Health.", "player", in_peace_only=True),
    Order("Bring round", Revive, "Brings someone Stabilized to 1 Health.", "player", in_peace_only=True),
    Order("Rest", Rest, given_by="player", in_peace_only=True),
]
