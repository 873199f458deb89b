"""The models of accounts, campaigns, devices, the journal and the log."""

from campaigns.models.account import Account, Link
from campaigns.models.campaign import Campaign, Invitation, Member, Receipt, Role, SeatClaim
from campaigns.models.device import Device
from campaigns.models.journal import Page, Picture
from campaigns.models.log import LogEntry
from campaigns.models.roll_table import RollTable

__all__ = [
    "Account",
    "Campaign",
    "Device",
    "Invitation",
    "Link",
    "LogEntry",
    "Member",
    "Page",
    "Picture",
    "Receipt",
    "Role",
    "RollTable",
    "SeatClaim",
]
