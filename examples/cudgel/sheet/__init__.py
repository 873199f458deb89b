"""What a character is: the sheet, the catalogue's entries, and the forms that edit them."""
