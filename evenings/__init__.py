"""The rest of an evening, and the week between: scenes, recaps and the inbox."""
