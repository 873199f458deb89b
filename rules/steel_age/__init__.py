"""The Steel Age rules. Ids such as SA-46 name the lines of `reference.md`."""
