from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """How a staff form was answered, so that the same form sent again is not acted on twice."""

    # A keyed hash of the member, the address and all that was sent.
    key = models.CharField(max_length=64, primary_key=True)
    # Where the answer led. Empty if it was a page that showed a secret.
    location = models.TextField(blank=True)
    # Pairs of level and text.
    messages = models.JSONField(default=list)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class RecoveryCode(models.Model):
    """Stands in for the app, once. django-otp's own would be stored as they are typed."""

    device = models.ForeignKey("otp_totp.TOTPDevice", models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"Recovery code {self.pk}"


class LoginPolicy(models.Model):
    """At most one row. With none, the second factor is each member's choice."""

    second_factor_required = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "Login policy"
