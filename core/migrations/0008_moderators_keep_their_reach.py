"""A moderator with no groups used to have all of them."""

from typing import Any

from django.db import migrations


def keep_reach(apps: Any, schema_editor: Any) -> None:
    moderators = apps.get_model("auth", "User").objects.filter(groups__name="Moderator")
    profiles = apps.get_model("core", "StaffProfile").objects
    for user in moderators.filter(profile__groups=None):
        profiles.update_or_create(user=user, defaults={"all_groups": True})


class Migration(migrations.Migration):
    dependencies = [("core", "0007_all_groups_and_cooling_off")]

    operations = [migrations.RunPython(keep_reach, migrations.RunPython.noop)]
