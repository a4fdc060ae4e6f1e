from typing import Any

from django.db import migrations


def add_roles(apps: Any, schema_editor: Any) -> None:
    roles = apps.get_model("auth", "Group").objects.using(schema_editor.connection.alias)
    for name in ("Admin", "Moderator"):
        roles.get_or_create(name=name)


class Migration(migrations.Migration):
    dependencies = [("auth", "0012_alter_user_first_name_max_length")]
    operations = [migrations.RunPython(add_roles, migrations.RunPython.noop)]
