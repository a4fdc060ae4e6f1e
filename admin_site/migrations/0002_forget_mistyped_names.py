from typing import Any

from django.db import migrations


def forget(apps: Any, schema_editor: Any) -> None:
    """A name that is no account's may be a password."""
    accounts = apps.get_model("auth", "User").objects.values("username")
    apps.get_model("axes", "AccessAttempt").objects.exclude(username__in=accounts).delete()


class Migration(migrations.Migration):
    dependencies = [("admin_site", "0001_roles"), ("axes", "0010_accessattemptexpiration")]
    operations = [migrations.RunPython(forget, migrations.RunPython.noop)]
