"""An event's pages, by who reads them."""
