ALTER TABLE invites ADD COLUMN name TEXT;  -- NULL for an invitation from 1.0

ALTER TABLE players ADD COLUMN direct_channel_id INTEGER;  -- NULL until a direct message is sent
