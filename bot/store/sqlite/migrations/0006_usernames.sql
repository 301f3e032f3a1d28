-- Pictures show the account's username in place of a name that no font can draw.
ALTER TABLE players ADD COLUMN username TEXT NOT NULL DEFAULT '';
