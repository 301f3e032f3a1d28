"""The database file: connections, migrations and backups."""
