import sys

from django.core.files.base import ContentFile, File
from whitenoise.storage import CompressedManifestStaticFilesStorage  # type: ignore[import-untyped]


class HashedStaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Gives the imports in Muster's own scripts their hashed names too, so that no browser keeps an old module.

    Django's own switch for this would also read django-htmx's extensions, whose imports name no file.
    """

    max_post_process_passes = 20  # each pass renames one more link of a chain of imports
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", [(r'(?P<matched>from "(?P<url>\.[^"]+)";)', 'from "%(url)s";')]),
    )

    def _save(self, name: str, content: "File[bytes]") -> str:
        """Comments and indentation are a third of what Muster's scripts would cost to fetch.

        rjsmin has wheels for Linux alone, which is where sites are hosted. A laptop serves its own network.
        It cannot read one template literal inside another, as the battle's views have them.
        """
        is_plain_script = name.startswith("js/") and name.endswith(".js") and not name.startswith("js/battle/views/")
        if sys.platform == "linux" and is_plain_script:
            from rjsmin import jsmin  # type: ignore[import-untyped]

            content.seek(0)
            content = ContentFile(jsmin(content.read()))
        saved_name: str = super()._save(name, content)
        return saved_name
