"""Running a fight: its resolver, undo, fog, autopilot and panels."""
