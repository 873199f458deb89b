"""Tables that a GM pastes from a book, and rolls on in any system."""
