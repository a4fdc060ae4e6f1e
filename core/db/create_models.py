"""A migration's step that makes many tables at once."""

from typing import Any

from django.db.migrations import CreateModel
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


class CreateModels(Operation):
    """One by one, Django would rebuild every related model's class for each new table."""

    def __init__(self, *steps: CreateModel) -> None:
        self.steps = steps

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        # Without its cached classes, the state builds them only when it is next asked.
        vars(state).pop("apps", None)
        for step in self.steps:
            step.state_forwards(app_label, state)

    def database_forwards(self, *args: Any, **kwargs: Any) -> None:
        for step in self.steps:
            step.database_forwards(*args, **kwargs)

    def database_backwards(self, *args: Any, **kwargs: Any) -> None:
        for step in reversed(self.steps):
            step.database_backwards(*args, **kwargs)

    def describe(self) -> str:
        return f"Create {len(self.steps)} models"
