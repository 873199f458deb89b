"""The recap of an evening, and what someone who comes back has missed."""
