-- Format 3 adds: a token for each job's events, what each client has stored, and holds on objects,
-- which were called maps. Times are Unix milliseconds. '' is the client of a server without keys.

ALTER TABLE jobs ADD COLUMN events_token TEXT NOT NULL DEFAULT '';
UPDATE jobs SET events_token = lower(hex(randomblob(16)));
CREATE INDEX jobs_by_client_and_expiry ON jobs (client, expires_ms);

ALTER TABLE clients ADD COLUMN jobs INTEGER NOT NULL DEFAULT 0;
ALTER TABLE clients ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
UPDATE clients SET (jobs, size) = (SELECT count(*), total(size) FROM jobs WHERE client = name);
CREATE TRIGGER job_of_client_added AFTER INSERT ON jobs BEGIN
    UPDATE clients SET jobs = jobs + 1, size = size + new.size WHERE name = new.client;
END;
CREATE TRIGGER job_of_client_resized AFTER UPDATE OF size ON jobs BEGIN
    UPDATE clients SET size = size + new.size - old.size WHERE name = new.client;
END;
CREATE TRIGGER job_of_client_dropped AFTER DELETE ON jobs BEGIN
    UPDATE clients SET jobs = jobs - 1, size = size - old.size WHERE name = old.client;
END;

-- A job can now be deleted before it is over.
CREATE TRIGGER queued_job_dropped AFTER DELETE ON jobs WHEN old.state = 0 BEGIN
    UPDATE totals SET queued_jobs = queued_jobs - 1;
END;
CREATE TRIGGER waiting_chunk_dropped AFTER DELETE ON job_chunks WHEN old.status = 'waiting' BEGIN
    UPDATE totals SET waiting_chunks = waiting_chunks - 1;
END;

DROP TRIGGER map_added;
DROP TRIGGER map_dropped;
DROP INDEX maps_by_use;
ALTER TABLE maps RENAME TO objects;
ALTER TABLE grids RENAME TO object_bytes;
ALTER TABLE object_bytes RENAME COLUMN map TO object;
ALTER TABLE totals RENAME COLUMN map_size TO object_size;
CREATE TRIGGER object_added AFTER INSERT ON objects BEGIN
    UPDATE totals SET object_size = object_size + new.size;
END;
CREATE TRIGGER object_dropped AFTER DELETE ON objects BEGIN
    UPDATE totals SET object_size = object_size - old.size;
END;

-- A hold lasts until its client has released it and none of that client's jobs needs it. An object
-- lasts as long as its holds.
CREATE TABLE holds (
    object TEXT NOT NULL REFERENCES objects,
    client TEXT NOT NULL,
    size INTEGER NOT NULL, -- the object's
    used_ms INTEGER NOT NULL,
    is_released INTEGER NOT NULL DEFAULT 0,
    jobs INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (object, client)
) WITHOUT ROWID;
CREATE INDEX holds_by_use ON holds (client, used_ms) WHERE jobs = 0;

-- The sum of the sizes of each client's holds.
CREATE TABLE holders (client TEXT PRIMARY KEY, size INTEGER NOT NULL) WITHOUT ROWID;

CREATE TRIGGER hold_added AFTER INSERT ON holds BEGIN
    INSERT INTO holders VALUES (new.client, new.size)
    ON CONFLICT (client) DO UPDATE SET size = size + new.size;
END;
CREATE TRIGGER hold_ended AFTER UPDATE OF is_released, jobs ON holds
WHEN new.is_released AND new.jobs = 0 BEGIN
    DELETE FROM holds WHERE object = new.object AND client = new.client;
    UPDATE holders SET size = size - new.size WHERE client = new.client;
    DELETE FROM objects WHERE id = new.object AND NOT EXISTS (SELECT 1 FROM holds WHERE object = id);
END;

INSERT INTO holds (object, client, size, used_ms) SELECT id, '', size, used_ms FROM objects;
ALTER TABLE objects DROP COLUMN used_ms;

-- The objects that each unfinished job needs. `client` is the job's.
CREATE TABLE job_objects (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    object TEXT NOT NULL,
    client TEXT NOT NULL,
    PRIMARY KEY (job, object)
) WITHOUT ROWID;
CREATE TRIGGER job_object_added AFTER INSERT ON job_objects BEGIN
    INSERT INTO holds SELECT id, new.client, size, 0, 1, 1 FROM objects WHERE id = new.object
    ON CONFLICT (object, client) DO UPDATE SET jobs = jobs + 1;
END;
CREATE TRIGGER job_object_dropped AFTER DELETE ON job_objects BEGIN
    UPDATE holds SET jobs = jobs - 1 WHERE object = old.object AND client = old.client;
END;

-- The clients that have released an object which '' holds, and so no longer find it.
CREATE TABLE hidden_objects (
    object TEXT NOT NULL REFERENCES objects ON DELETE CASCADE,
    client TEXT NOT NULL,
    PRIMARY KEY (object, client)
) WITHOUT ROWID;
