"""The models of accounts, acts, campaigns, devices, the journal and the log."""

from campaigns.models.account import Account, Link
from campaigns.models.act import Act, Change
from campaigns.models.campaign import Campaign, Invitation, Member, Receipt, Role, SeatClaim
from campaigns.models.device import Device
from campaigns.models.journal import Page, Picture
from campaigns.models.log import LogEntry
from campaigns.models.roll_table import RollTable

__all__ = [
    "Account",
    "Act",
    "Campaign",
    "Change",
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
