import sys
from collections.abc import Callable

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
        minify = _minifier_for(name)
        if minify:
            content.seek(0)
            content = ContentFile(minify(content.read()))
        saved_name: str = super()._save(name, content)
        return saved_name


def _minifier_for(name: str) -> Callable[[bytes], bytes] | None:
    """Comments and indentation are a third of what Muster's scripts cost to fetch, and 2 KB of the designer's CSS.

    Both minifiers have wheels for Linux alone, which is where sites are hosted. A laptop serves its own network.
    rjsmin cannot read one template literal inside another, as the battle's views have them.
    """
    if sys.platform != "linux":
        return None
    from rcssmin import cssmin  # type: ignore[import-untyped]
    from rjsmin import jsmin  # type: ignore[import-untyped]

    minifiers: dict[str, Callable[[bytes], bytes]] = {"css": cssmin, "js": jsmin}
    folder = name.partition("/")[0]
    if name.startswith("js/battle/views/") or not name.endswith(f".{folder}"):
        return None
    return minifiers.get(folder)
