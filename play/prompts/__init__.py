"""What a board is waiting for, as the forms that people answer."""
