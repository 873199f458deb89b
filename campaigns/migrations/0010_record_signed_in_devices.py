from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, get_user_model
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.utils import timezone


def record_devices(apps: Any, schema_editor: Any) -> None:
    """Everyone who is signed in stays so, and keeps the whispers that they could read."""
    passwords = {
        str(id): hash for id, hash in apps.get_model("campaigns", "Account").objects.values_list("pk", "password")
    }
    for session in apps.get_model("sessions", "Session").objects.filter(expire_date__gt=timezone.now()):
        data = SessionStore().decode(session.session_data)
        password = passwords.get(data.get(SESSION_KEY, ""))
        # A session from before a change of password opens nothing.
        if (
            password is not None
            and data.get(HASH_SESSION_KEY) == get_user_model()(password=password).get_session_auth_hash()
        ):
            apps.get_model("campaigns", "Device").objects.create(session=session, account_id=data[SESSION_KEY])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0009_devices")]

    operations = [migrations.RunPython(record_devices, migrations.RunPython.noop)]
