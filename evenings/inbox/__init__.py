"""The week between evenings: what waits for each member, questions to the GM, and messages to the group's chat."""
