from typing import Any

from django.db import migrations


def add_cards(apps: Any, schema_editor: Any) -> None:
    cards = apps.get_model("core", "RateCard").objects.using(schema_editor.connection.alias)
    original = cards.create(name="Original game", is_default=True)
    original.versions.create(number=1, reason="The original pay table.")
    house = cards.create(name="House table")
    house.versions.create(
        number=1,
        reason="The common house table: 1-1-1 pays ×5, other triples ×3.",
        triple_1=5,
        **{f"triple_{face}": 3 for face in range(2, 7)},
    )


class Migration(migrations.Migration):
    dependencies = [("core", "0001_initial")]
    operations = [migrations.RunPython(add_cards, migrations.RunPython.noop)]
