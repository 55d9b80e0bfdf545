"""Every change to an event. Each is one transaction, inside `changing`."""
