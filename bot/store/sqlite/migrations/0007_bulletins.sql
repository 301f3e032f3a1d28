-- Set for a post that belongs to no game and goes to a channel. Its lane is then the channel's id.
ALTER TABLE outbox ADD COLUMN server_id INTEGER REFERENCES servers ON DELETE CASCADE;

-- The messages that the bot keeps current, such as the feed's open tables.
CREATE TABLE kept_messages (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    key TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, key)
) WITHOUT ROWID;
