"""All SQL. Functions here take a connection from `Database`, and return the records in `bot.model`."""
