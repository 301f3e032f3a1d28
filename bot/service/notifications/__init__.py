"""The outbox, bulletins, news and the daily digest."""
