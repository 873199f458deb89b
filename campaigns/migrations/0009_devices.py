import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_index_pages"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="account",
            name="whispers_after",
            field=models.PositiveBigIntegerField(
                default=0,
                help_text="That of the device which set its password. Devices that sign in with it inherit this.",
            ),
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("label", models.CharField(blank=True, help_text="Such as Safari on an iPhone.", max_length=40)),
                ("signed_in", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_used", models.DateTimeField(default=django.utils.timezone.now)),
                ("let_in_by_gm", models.BooleanField(default=False)),
                (
                    "whispers_after",
                    models.PositiveBigIntegerField(
                        default=0, help_text="It reads no whisper between players up to the log entry with this id."
                    ),
                ),
                (
                    "notice",
                    models.CharField(
                        blank=True, help_text="About other devices. Shown until dismissed.", max_length=200
                    ),
                ),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="devices", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sessions.session"
                    ),
                ),
            ],
        ),
    ]
