-- Times are Unix milliseconds.

CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    idempotency_key TEXT UNIQUE,
    fingerprint TEXT,
    items INTEGER NOT NULL,
    chunks INTEGER NOT NULL,
    size INTEGER NOT NULL,
    ending INTEGER NOT NULL DEFAULT 0, -- a job_ending
    started_ms INTEGER,
    expires_ms INTEGER
);
CREATE INDEX jobs_by_expiry ON jobs (expires_ms);

CREATE TABLE parts (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    name TEXT NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (job, name)
);

CREATE TABLE chunks (
    place INTEGER PRIMARY KEY,
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    queued INTEGER NOT NULL DEFAULT 1, -- until it is finished, or its job ends
    finished INTEGER NOT NULL DEFAULT 0,
    holder TEXT,
    lapses_ms INTEGER NOT NULL DEFAULT 0,
    noticed_ms INTEGER, -- when a claim first found the lease lapsed
    tries INTEGER NOT NULL DEFAULT 0,
    cost REAL,
    lower_bound REAL,
    expanded INTEGER,
    items_done INTEGER,
    UNIQUE (job, number)
);
CREATE INDEX queue ON chunks (place, lapses_ms) WHERE queued;
CREATE INDEX leases ON chunks (lapses_ms) WHERE holder IS NOT NULL;

-- One row, so that the caps can be checked without counting.
CREATE TABLE totals (jobs INTEGER NOT NULL, size INTEGER NOT NULL);
INSERT INTO totals VALUES (0, 0);
CREATE TRIGGER job_added AFTER INSERT ON jobs BEGIN
    UPDATE totals SET jobs = jobs + 1, size = size + new.size;
END;
CREATE TRIGGER job_resized AFTER UPDATE OF size ON jobs BEGIN
    UPDATE totals SET size = size + new.size - old.size;
END;
CREATE TRIGGER job_dropped AFTER DELETE ON jobs BEGIN
    UPDATE totals SET jobs = jobs - 1, size = size - old.size;
END;

-- A grid is apart from its map's row, so that touching that does not write it again.
CREATE TABLE maps (id TEXT PRIMARY KEY, size INTEGER NOT NULL, used_ms INTEGER NOT NULL);
CREATE INDEX maps_by_use ON maps (used_ms, size);
CREATE TABLE grids (map TEXT NOT NULL UNIQUE REFERENCES maps ON DELETE CASCADE, bytes BLOB NOT NULL);
