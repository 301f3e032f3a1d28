"""The application: command line, settings, Discord client, service and store."""
