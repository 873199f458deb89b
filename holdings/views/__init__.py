"""The holdings' views."""
