from django.conf import settings


def language_of(code: str | None) -> str:
    """The language of ours that suits a Telegram user's language tag."""
    language = (code or "").partition("-")[0].lower()
    return language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
