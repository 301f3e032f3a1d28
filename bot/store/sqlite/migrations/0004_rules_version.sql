-- A session is played and replayed under the rules that it began with. Until now there was only version 1.
ALTER TABLE games ADD COLUMN rules_version INTEGER NOT NULL DEFAULT 1;
