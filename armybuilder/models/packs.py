"""A club's house rules. An army holds a copy of them, which armies/following_packs.py keeps up to date."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from armybuilder.models.armies import Army
from armybuilder.models.owners import Owner
from armybuilder.models.tokens import new_slug, new_token
from rules.engine.packs import RulePack


class Pack(models.Model):
    """One of the examples that Muster ships has no owner, and its token is the same on every site."""

    owner = models.ForeignKey(Owner, null=True, on_delete=models.CASCADE, related_name="packs")
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    token = models.CharField(max_length=26, unique=True, default=new_token)  # of its public link
    document = models.JSONField()  # a RulePack, less its token
    version = models.PositiveIntegerField(default=1)  # counts its edits, so that a form can tell that it is behind
    updated = models.DateTimeField(default=timezone.now)
    armies = models.ManyToManyField(Army, related_name="+")  # those that follow it, so that nothing scans the documents

    def __str__(self) -> str:
        return str(self.document.get("name") or self.slug)

    def get_absolute_url(self) -> str:
        return reverse("packs:pack", args=[self.token])

    @property
    def is_example(self) -> bool:
        return self.owner_id is None

    @property
    def rules(self) -> RulePack:
        """As an army that follows this pack holds them."""
        return RulePack.model_validate({**self.document, "token": self.token})

    @staticmethod
    def document_of(rules: RulePack) -> dict[str, object]:
        return rules.model_dump(mode="json", exclude={"token"})
