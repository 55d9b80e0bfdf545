import logging
import re

# What follows these prefixes opens something, and so does any token, wherever it stands.
_SECRET = re.compile(r"(?<=/[befr]/)[\w-]{20,}|(?<=/setup/)[^/\s]+|(?<=/account/reset/)\S+|\b[a-km-np-z2-9]{26}\b")


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("[hidden]", super().format(record))
