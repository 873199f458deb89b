"""`steelage login`: print a link that signs in to an account."""

import argparse
import sys

from campaigns.accounts import links
from campaigns.accounts.signing_in import find_account
from steelage.ports import last_origin


def run(options: argparse.Namespace) -> None:
    account = find_account(options.name)
    # A player can share a name with someone else's account, so say whose link this is before it is passed on.
    places = [f"{member.name} in {member.campaign}" for member in account.memberships.current()]
    if account.is_superuser:
        places.insert(0, "the server's owner")
    whose = ", ".join(places) or "in no campaign"
    print(f"This signs in as {account.username} ({whose}). It works once, for a day.", file=sys.stderr)
    print(last_origin() + links.sign_in_link(account))
