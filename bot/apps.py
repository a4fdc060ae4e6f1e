from django.apps import AppConfig


class BotConfig(AppConfig):
    name = "bot"

    def ready(self) -> None:
        # Models cannot be imported any earlier.
        from bot.messages.redaction import redact_queued  # noqa: PLC0415
        from core.privacy import erasure  # noqa: PLC0415

        erasure.REDACTORS.append(redact_queued)
