import argparse

from campaigns import links
from campaigns.accounts import find_account
from steelage.listening import last_origin


def run(options: argparse.Namespace) -> None:
    print(last_origin() + links.sign_in_link(find_account(options.name)))
