"""Shops: their stock, and buying and selling."""
