"""Muster on a phone: installing it, and the pages that open with no server. Its scripts are in static/js/device/."""
