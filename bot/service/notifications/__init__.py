"""The outbox, bulletins and the daily digest."""
