"""The one editor of abilities, whatever they belong to, and abilities as pages list them."""
