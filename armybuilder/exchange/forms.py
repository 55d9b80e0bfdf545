from hashlib import sha256
from pathlib import PurePath

from django import forms
from django.core.files.uploadedfile import UploadedFile

from armybuilder.exchange import services
from armybuilder.exchange.sources import Source, file_source, pasted_source
from armybuilder.exchange.spreadsheet.reader import race_names
from armybuilder.exchange.spreadsheet.settings import SheetSettings, stated_in
from armybuilder.exchange.spreadsheet.table import Table
from rules.catalogue import current_revision
from rules.engine.documents import MAX_NAME
from rules.engine.files import MAX_BYTES, BadFile
from rules.engine.numbers import read_number


class AsTypedField(forms.Field):
    """Any text, untouched. It is checked as a part of the file, whose faults are all listed together."""

    def clean(self, value: object) -> str:
        return str(value or "")


class ImportForm(forms.Form):
    """Valid when its file, or else its text, reads as an army.

    The page carries the file's text from the preview to the import, so nothing is stored before its time.
    """

    file = forms.FileField(required=False, allow_empty_file=True, widget=forms.FileInput)
    text = AsTypedField()
    confirm = AsTypedField()  # the digest of the preview that the player has accepted

    # The page asks for these once it knows that it has a spreadsheet.
    name = AsTypedField()
    file_stem = AsTypedField()  # the name that the last file gave the army
    points_limit = AsTypedField()
    lift_caps = forms.BooleanField(required=False)
    race = AsTypedField()
    stated = AsTypedField()  # a digest of what the last sheet said of these

    keeps_custom = forms.BooleanField(required=False)

    could_keep_custom = False
    races: list[str] | None = None  # to choose from, if the sheet names none
    source: Source | None = None  # once it is known to be text
    preview: services.Preview  # once the form is valid

    def clean(self) -> None:
        upload = self.cleaned_data.get("file")
        if upload:
            self._name_the_army_after(upload)
        if "points_limit" not in self.data:
            self.cleaned_data["points_limit"] = str(SheetSettings().points_limit)
        try:
            self.source = self._source(upload)
            if self.source.is_spreadsheet:
                self._follow_the_sheet(self.source.table)
            self.preview = services.preview_import(
                self.source, self._sheet_settings(), current_revision(), self.cleaned_data["keeps_custom"]
            )
        except BadFile as refusal:
            self.could_keep_custom = isinstance(refusal, services.LackingEntries)
            raise forms.ValidationError([str(fault) for fault in refusal.faults]) from None

    @property
    def is_confirmed(self) -> bool:
        """What is saved is what was previewed: a change to the text or the settings leads to a new preview."""
        confirmed_digest: str = self.cleaned_data["confirm"]
        return confirmed_digest == self.preview.digest

    @property
    def needs_a_race(self) -> bool:
        """The page then asks, and does not call it a fault."""
        return bool(self.races) and not self.cleaned_data["race"] and len(self.non_field_errors()) == 1

    @property
    def text_to_mend(self) -> str:
        """The file's text, or what was pasted."""
        if self.source:
            return self.source.text
        return self["text"].value() or ""

    def _name_the_army_after(self, upload: UploadedFile) -> None:
        """A new file renames the army, unless the player has."""
        stem = PurePath(upload.name or "").stem[:MAX_NAME]
        if self.cleaned_data["name"] == self.cleaned_data["file_stem"]:
            self.cleaned_data["name"] = stem
        self.cleaned_data["file_stem"] = stem

    def _follow_the_sheet(self, table: Table) -> None:
        """What a sheet says of its army fills the boxes once. The player can then change them."""
        if not table.has_races:
            self.races = race_names(current_revision())
        digest = sha256(str(stated_in(table)).encode()).hexdigest()[:16]
        if "points_limit" not in self.data or self.data.get("stated", digest) != digest:
            settings = self._sheet_settings().with_those_in(table)
            limit = "" if settings.points_limit is None else str(settings.points_limit)
            self.cleaned_data |= {"name": settings.name, "points_limit": limit, "lift_caps": settings.lift_caps}
        self.cleaned_data["stated"] = digest

    def _source(self, upload: UploadedFile | None) -> Source:
        if upload:
            # One byte more than is allowed is enough to refuse a larger file.
            return file_source(upload.read(MAX_BYTES + 1), upload.name or "")
        return pasted_source(self.cleaned_data["text"])

    def _sheet_settings(self) -> SheetSettings:
        return SheetSettings(
            name=self.cleaned_data["name"],
            points_limit=read_number(self.cleaned_data["points_limit"]),
            lift_caps=self.cleaned_data["lift_caps"],
            race=self.cleaned_data["race"],
        )
