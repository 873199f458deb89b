"""Playing twice from the same start, to compare what is sent."""

from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def rolled_back():
    """With the ids too, which PostgreSQL would go on counting."""
    counters = []
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT sequencename, coalesce(last_value, 1), last_value IS NOT NULL FROM pg_sequences")
            counters = cursor.fetchall()
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        for counter in counters:
            cursor.execute("SELECT setval(quote_ident(%s)::regclass, %s, %s)", counter)
