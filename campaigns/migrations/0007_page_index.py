from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_fill_names_and_log"),
    ]

    operations = [
        migrations.AddField(
            model_name="page",
            name="excerpt",
            field=models.TextField(default="", editable=False),
        ),
        migrations.AddField(
            model_name="page",
            name="private_words",
            field=models.TextField(default="", editable=False),
        ),
        migrations.AddField(
            model_name="page",
            name="title_key",
            field=models.TextField(default="", editable=False),
        ),
        migrations.AddField(
            model_name="page",
            name="words",
            field=models.TextField(default="", editable=False),
        ),
        migrations.AlterField(
            model_name="page",
            name="body",
            field=models.TextField(
                blank=True,
                help_text="Markdown: **bold**, # heading, - list, [[another page]], %% only for the writer and the GM %%.",
                max_length=50000,
                verbose_name="text",
            ),
        ),
    ]
