from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "core"

    def ready(self) -> None:
        # Models cannot be imported any earlier.
        from core.competitions import season_scores  # noqa: PLC0415
        from core.matches import finish  # noqa: PLC0415

        finish.AFTER_RESULT.append(season_scores.count)
