from typing import Any

from django.db import migrations

from campaigns.markdown.indexing import index_of


def index_pages(apps: Any, schema_editor: Any) -> None:
    pages = apps.get_model("campaigns", "Page").objects
    for id in list(pages.values_list("pk", flat=True)):
        page = pages.filter(pk=id)
        index = index_of(*page.values_list("title", "body").get())
        page.update(
            title_key=index.title_key, excerpt=index.excerpt, words=index.words, private_words=index.private_words
        )


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_page_index")]

    operations = [migrations.RunPython(index_pages, migrations.RunPython.noop)]
