"""The form that previews a file of custom entries, and then imports it."""

from django import forms

from rules.engine.files import MAX_BYTES


class OutcomeIdsField(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """Only the file can say which ids there are, and one that is not in it replaces nothing."""
        return True


class ImportForm(forms.Form):
    """A file is uploaded to be previewed. The preview then sends it back as `text`, with `confirm`."""

    file = forms.FileField(required=False, allow_empty_file=True)
    text = forms.CharField(required=False, strip=False)
    replace = OutcomeIdsField(required=False)
    confirm = forms.BooleanField(required=False)

    def read(self) -> bytes:
        upload = self.cleaned_data["file"]
        # One byte more than a file may have is enough to refuse it by.
        data: bytes = upload.read(MAX_BYTES + 1) if upload else self.cleaned_data["text"].encode()
        return data
