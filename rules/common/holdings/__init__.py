"""The party's holdings, in any system. Ids such as HO-13 name the lines of `reference.md`."""
