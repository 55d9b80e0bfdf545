"""Keeps private links out of the log."""

import logging
import re

_SECRET = re.compile(
    r"""
      (?<=/[befjkr]/)[\w-]{20,}     # the token of a result, edit, frozen, joining, recovery or read-only link
    | (?<=/setup/)[^/\s]+          # the link that makes the first admin
    | (?<=/account/reset/)\S+      # the link that resets a password
    | \b[a-km-np-z2-9]{26}\b       # any token, wherever it stands
    """,
    re.VERBOSE,
)


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("[hidden]", super().format(record))
