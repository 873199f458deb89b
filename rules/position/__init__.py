"""Physical Conflicts: Exchanges of drawn tokens, fought along one mirrored Position track."""
