"""Django looks here for an app's admin pages. Each feature registers its own."""

import armybuilder.books.admin  # noqa: F401
