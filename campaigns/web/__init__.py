"""What all views share: pages, replies, forms, uploads, errors and rate limits."""
