"""The GM's pages and commands for scenes. Players see only the stage."""
