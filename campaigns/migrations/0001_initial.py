import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models.account
import campaigns.models.campaign
import campaigns.models.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80)),
                ("system_id", models.CharField(max_length=30, verbose_name="system")),
                ("switches", models.JSONField(default=list)),
                ("options", models.JSONField(default=dict, help_text="The system's own settings.")),
                ("currency", models.CharField(default="silver", max_length=20)),
                ("open_sheets", models.BooleanField(default=True, verbose_name="Players can read each other's sheets")),
                ("clock", models.PositiveBigIntegerField(default=480, help_text="Minutes since the first midnight.")),
                ("version", models.PositiveBigIntegerField(default=0, help_text="Rises with every command.")),
                (
                    "screen_token",
                    models.CharField(blank=True, db_index=True, help_text="Of the big screen's link.", max_length=32),
                ),
                (
                    "summons",
                    models.JSONField(default=dict, help_text="The page to which every screen was last called."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined")),
                ("username", models.CharField(max_length=60, unique=True, verbose_name="sign-in name")),
                ("may_start_campaigns", models.BooleanField(default=False)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            managers=[
                ("objects", campaigns.models.account.AccountManager()),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.CharField(default=campaigns.models.campaign.new_token, max_length=32, unique=True)),
                (
                    "role",
                    models.CharField(
                        choices=[("gm", "GM"), ("player", "Player"), ("spectator", "Spectator")],
                        default="player",
                        max_length=10,
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="invitations", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("owner", "Make the first account"),
                            ("founder", "Make an account that may start campaigns"),
                            ("seat", "Open a passwordless seat"),
                            ("anyone", "Open any account"),
                        ],
                        max_length=10,
                    ),
                ),
                ("expires", models.DateTimeField()),
                (
                    "account",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40)),
                (
                    "role",
                    models.CharField(
                        choices=[("gm", "GM"), ("player", "Player"), ("spectator", "Spectator")], max_length=10
                    ),
                ),
                ("removed", models.DateTimeField(blank=True, null=True)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="members", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "key",
                    models.CharField(
                        default=campaigns.models.keys.new_key,
                        help_text="For pages, where a gap in the ids would betray a secret.",
                        max_length=12,
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("evening", models.DateTimeField(help_text="When its day of play began.")),
                (
                    "topic",
                    models.CharField(blank=True, help_text="Such as fight:3, procedure:9 or chat.", max_length=30),
                ),
                (
                    "mark",
                    models.PositiveBigIntegerField(default=0, help_text="Within the topic, the command that wrote it."),
                ),
                ("undone", models.BooleanField(default=False)),
                ("for_gm", models.JSONField()),
                ("for_players", models.JSONField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="log", to="campaigns.campaign"
                    ),
                ),
                (
                    "recipient",
                    models.ForeignKey(
                        help_text="Empty for the GMs.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.member",
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        help_text="Of a whisper.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "log entries",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=100)),
                (
                    "body",
                    models.TextField(
                        blank=True,
                        help_text="Markdown: **bold**, # heading, - list.",
                        max_length=50000,
                        verbose_name="text",
                    ),
                ),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("secret", "Secret: only its writer and the GM"),
                            ("shared", "Shared with everyone"),
                            ("named", "For the people named below"),
                        ],
                        default="secret",
                        max_length=10,
                        verbose_name="who can read it",
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("is_deleted", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pages", to="campaigns.member"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pages", to="campaigns.campaign"
                    ),
                ),
                ("readers", models.ManyToManyField(blank=True, related_name="+", to="campaigns.member")),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=campaigns.models.campaign.new_token, max_length=32, unique=True)),
                ("file", models.FileField(upload_to="pictures")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pictures", to="campaigns.campaign"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="campaigns.page",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64)),
                ("location", models.CharField(blank=True, max_length=300)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="receipts", to="campaigns.member"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeatClaim",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "code",
                    models.CharField(
                        help_text="Shown on both screens, so that the GM approves the right one.", max_length=4
                    ),
                ),
                ("approved", models.BooleanField(default=False)),
                ("expires", models.DateTimeField()),
                (
                    "invitation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="campaigns.invitation"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="campaigns.member"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("username"),
                name="one_account_a_name",
                violation_error_message="That sign-in name is taken.",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(models.F("campaign"), models.F("account"), name="one_seat_an_account"),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(fields=["campaign", "topic", "id"], name="campaigns_l_campaig_176841_idx"),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(fields=["campaign", "evening"], name="campaigns_l_campaig_c659a7_idx"),
        ),
        migrations.AddConstraint(
            model_name="receipt",
            constraint=models.UniqueConstraint(models.F("member"), models.F("key"), name="one_run_a_command"),
        ),
    ]
