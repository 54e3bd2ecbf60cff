-- Format 2 adds: the client that each job belongs to, clients taking turns, a stored state to list
-- jobs by, and rounds and checkpoints for chunks. Times are Unix milliseconds.
--
-- Every statement that a server of format 1 uses on jobs names a column that is renamed or dropped
-- here. So such a server, if it is still running, fails, reopens the file, and finds it newer.

DELETE FROM jobs WHERE expires_ms <= strftime('%s', 'now') * 1000;

-- One row for each API key's name that has had a job. '' stands for a server without keys.
CREATE TABLE clients (
    name TEXT PRIMARY KEY,
    last_sequence INTEGER NOT NULL, -- of its newest job
    max_running INTEGER NOT NULL DEFAULT 0, -- its cap on leased chunks; 0 for none
    last_turn INTEGER NOT NULL DEFAULT 0 -- rises with each claim of one of its chunks
);
CREATE INDEX clients_by_turn ON clients (last_turn);
INSERT INTO clients (name, last_sequence) SELECT '', coalesce(max(rowid), 0) FROM jobs;

-- The new columns of jobs are those of job_record. `state` is a job_state. It and the progress are
-- computed from the job's chunks whenever one of them changes.
ALTER TABLE jobs RENAME COLUMN ending TO state;
ALTER TABLE jobs ADD COLUMN is_cancelled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN client TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN route TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN request_id TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN sequence INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN created_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN cost REAL NOT NULL DEFAULT -1;
ALTER TABLE jobs ADD COLUMN lower_bound REAL NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN expanded INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN items_done INTEGER NOT NULL DEFAULT 0;
ALTER TABLE parts RENAME TO job_parts;

UPDATE jobs SET
    is_cancelled = state = 2,
    sequence = rowid,
    created_ms = coalesce(started_ms, strftime('%s', 'now') * 1000),
    route = coalesce((SELECT CAST(substr(bytes, 1, instr(bytes, x'00') - 1) AS TEXT)
                      FROM job_parts WHERE job = jobs.id AND name = 'head'), ''),
    (cost, lower_bound, expanded, items_done) =
        (SELECT coalesce(max(cost), -1), coalesce(max(lower_bound), 0), total(expanded),
                total(items_done)
         FROM chunks WHERE job = jobs.id AND finished);

CREATE TABLE job_chunks (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'waiting', -- or 'leased', 'finished', or 'dropped' if the job failed
    -- These three are copied from the job, so that one index is the queue.
    is_cancelled INTEGER NOT NULL DEFAULT 0,
    client TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    round INTEGER NOT NULL DEFAULT 0,
    holder TEXT, -- the latest lease's token, even if it has lapsed; '' after an interruption
    until_ms INTEGER NOT NULL DEFAULT 0, -- it can't be claimed before: the lease's end, or the grace's
    tries INTEGER NOT NULL DEFAULT 0,
    cost REAL NOT NULL DEFAULT -1,
    lower_bound REAL NOT NULL DEFAULT 0,
    expanded INTEGER NOT NULL DEFAULT 0,
    items_done INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (job, number)
) WITHOUT ROWID;

INSERT INTO job_chunks (job, number, status, client, sequence, cost, lower_bound, expanded, items_done)
SELECT job, number, 'finished', '', sequence, chunks.cost, chunks.lower_bound, chunks.expanded,
       chunks.items_done
FROM chunks JOIN jobs ON id = job WHERE finished;

-- Format 1 stored no results for the chunks that a cancel came before, so they are queued too.
INSERT INTO job_chunks (job, number, status, is_cancelled, client, sequence, holder, tries)
SELECT job, number, iif(state = 3, 'dropped', 'waiting'), is_cancelled, '', sequence, holder, tries
FROM chunks JOIN jobs ON id = job WHERE NOT finished;

DROP TABLE chunks;

UPDATE jobs SET state = 4, expires_ms = NULL
WHERE (state = 0 AND EXISTS (SELECT 1 FROM job_chunks WHERE job = id AND status = 'finished'))
   OR (state = 2 AND EXISTS (SELECT 1 FROM job_chunks WHERE job = id AND status = 'waiting'));

CREATE INDEX jobs_by_client ON jobs (client, sequence);
CREATE INDEX jobs_by_client_and_state ON jobs (client, state, sequence);
CREATE INDEX waiting_chunks ON job_chunks (is_cancelled, client, sequence, round, number, until_ms)
    WHERE status = 'waiting';
CREATE INDEX leased_chunks ON job_chunks (client, until_ms) WHERE status = 'leased';

-- Triggers keep two more counts, so that the metrics need no scan.
ALTER TABLE totals ADD COLUMN waiting_chunks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN queued_jobs INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN write_checks INTEGER NOT NULL DEFAULT 0; -- written to test for space
UPDATE totals SET waiting_chunks = (SELECT count(*) FROM job_chunks WHERE status = 'waiting'),
                  queued_jobs = (SELECT count(*) FROM jobs WHERE state = 0);
CREATE TRIGGER job_queued AFTER INSERT ON jobs BEGIN
    UPDATE totals SET queued_jobs = queued_jobs + 1, waiting_chunks = waiting_chunks + new.chunks;
END;
CREATE TRIGGER job_state_changed AFTER UPDATE OF state ON jobs WHEN new.state != old.state BEGIN
    UPDATE totals SET queued_jobs = queued_jobs + (new.state = 0) - (old.state = 0);
END;
CREATE TRIGGER chunk_status_changed AFTER UPDATE OF status ON job_chunks
WHEN new.status != old.status BEGIN
    UPDATE totals
    SET waiting_chunks = waiting_chunks + (new.status = 'waiting') - (old.status = 'waiting');
END;

-- A map now counts for 1 KiB beside its bytes, not 16. So there may be too many to add up each time.
UPDATE maps SET size = size - 15360;
ALTER TABLE totals ADD COLUMN map_size INTEGER NOT NULL DEFAULT 0;
UPDATE totals SET map_size = (SELECT total(size) FROM maps);
CREATE TRIGGER map_added AFTER INSERT ON maps BEGIN
    UPDATE totals SET map_size = map_size + new.size;
END;
CREATE TRIGGER map_dropped AFTER DELETE ON maps BEGIN
    UPDATE totals SET map_size = map_size - old.size;
END;
