"""What services raise. A view can catch one, and error_pages.py answers those that it does not."""


class Refused(Exception):
    """A change that cannot be made, with the reason in a player's words."""


class TooBig(Refused):
    """A change that would store more text than Muster keeps."""


class Gone(Exception):
    """What was to be changed is not there, or is no longer."""
