"""Running a site: the muster command, its network, backups and upgrades."""
