from django.conf import settings
from django.db import models


class Owner(models.Model):
    """An account, or a guest known by the hash of their cookie.

    Every link to this model needs its entry in accounts/belongings.py.
    """

    cookie_hash = models.CharField(max_length=64, unique=True, null=True, blank=True)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE)
    # Whether they have ever held or followed a book. Looking for the books would add a tenth to everybody's clicks.
    has_books = models.BooleanField(default=False)
    # Whether they have ever recorded figures, so that nobody else's clicks pay for a query.
    has_figures = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Owner {self.pk}"
