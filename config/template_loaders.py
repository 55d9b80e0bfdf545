import re

from django.template import Origin
from django.template.loaders import filesystem

# One that holds a single tag, which prints nothing and so needs no line of its own in the page.
_LINE_OF_LOGIC = re.compile(r"^(\{% (?:(?:end)?(?:if|for|with|partialdef)|else|elif|empty)\b[^%]*%\})\n", re.MULTILINE)


class UnindentingLoader(filesystem.Loader):
    """Indentation is a third of the designer's HTML, which each reply would have to compress and each phone to read."""

    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        if not origin.name.endswith(".html"):
            return source
        unindented = "\n".join(line.lstrip() for line in source.splitlines() if line.strip())
        return _LINE_OF_LOGIC.sub(r"\1", unindented)
