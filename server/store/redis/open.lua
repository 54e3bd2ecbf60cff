-- Run once on each new connection. It marks an empty database with the format's version, migrates
-- an older format, and refuses a newer one. jobs.lua and objects.lua describe the current format.
-- ARGV[1] is a random secret. After a migration, the reply has the old version and the new.
--
-- A migration spells out the keys of the format that it writes, and must never change once it is
-- released: add another.

local call = redis.call

-- Format 1 queued chunks in one stream, with a consumer group for their leases. Its jobs had no
-- client, so they all go to the client with the empty name.
local function migrate_from_1()
  local STREAM, OLD_EXPIRIES, TOTALS = 'puzzled:queue', 'puzzled:expiry', 'puzzled:totals'
  local QUEUED, CANCELLED, FAILED, IN_PROGRESS = '0', '2', '3', '4'
  local now_ms = call('TIME')[1] * 1000

  -- Every job either has ended, and so has an expiry, or has chunks in the stream. Jobs started in the
  -- order of their arrival, and the stream has that order for those that have not started.
  local function jobs_oldest_first()
    local jobs, is_seen = {}, {}
    local function note(id, queued_ms)
      if not is_seen[id] and call('HEXISTS', 'puzzled:job:' .. id, 'ending') == 1 then
        is_seen[id] = true
        local started = tonumber(call('HGET', 'puzzled:job:' .. id, 'started'))
        jobs[#jobs + 1] = {id = id, created = queued_ms or started or now_ms, started = started or math.huge,
          place = #jobs}
      end
    end
    for _, entry in ipairs(call('XRANGE', STREAM, '-', '+')) do
      note(entry[2][2], string.match(entry[1], '%d+'))
    end
    for _, id in ipairs(call('ZRANGE', OLD_EXPIRIES, 0, -1)) do
      note(id)
    end
    table.sort(jobs, function(a, b) return a.started < b.started or (a.started == b.started and a.place < b.place) end)
    return jobs
  end

  local function keep_finished_chunk(key, chunk)
    local progress = call('HGET', key, 'progress:' .. chunk)
    local cost, bound, expanded, items_done = string.match(progress, '(%S+) (%S+) (%S+) (%S+)')
    call('HSET', key, 'cost', cost, 'lower_bound', bound)
    call('HINCRBY', key, 'expanded', expanded)
    call('HINCRBY', key, 'items_done', items_done)
  end

  local function keep_tries(key, chunk, entry)
    local pending = call('EXISTS', STREAM) == 1 and call('XPENDING', STREAM, 'servers', entry, entry, 1)[1]
    if pending then
      call('HSET', key, 'holder:' .. chunk, '', 'tries:' .. chunk, pending[4])
    end
  end

  -- Returns the chunk's status. Format 1 stored no results for the chunks that a cancel came
  -- before, so they are queued too.
  local function migrate_chunk(id, sequence, ending, chunk)
    local key = 'puzzled:job:' .. id
    local entry = call('HGET', key, 'entry:' .. chunk)
    if not entry then
      keep_finished_chunk(key, chunk)
      return 'finished'
    end
    call('HDEL', key, 'entry:' .. chunk, 'progress:' .. chunk)
    if ending == FAILED then
      return 'dropped'
    end
    keep_tries(key, chunk, entry)
    call('ZADD', ending == CANCELLED and 'puzzled:waiting:1:' or 'puzzled:waiting:0:', 0,
      string.format('%015d:%09d:%03d:%s', sequence, 0, chunk, id))
    call('HINCRBY', TOTALS, 'waiting_chunks', 1)
    return 'waiting'
  end

  local function migrate_job(job, sequence)
    local key = 'puzzled:job:' .. job.id
    local ending, chunks, head = unpack(call('HMGET', key, 'ending', 'chunks', 'head'))
    call('HDEL', key, 'ending', 'chunks', 'finished')
    call('HSET', key, 'client', '', 'route', string.match(head or '', '^[^%z]*'), 'sequence', sequence,
      'created', job.created, 'cancelled', ending == CANCELLED and 1 or 0, 'chunk_count', chunks, 'cost', -1)
    local has = {}
    for chunk = 0, chunks - 1 do
      local status = migrate_chunk(job.id, sequence, ending, chunk)
      has[status] = true
      call('HSET', key, 'status:' .. chunk, status)
      call('HINCRBY', key, 'status_counts:' .. status, 1)
    end
    local state = has.waiting and (has.finished or ending == CANCELLED) and IN_PROGRESS or ending
    call('HSET', key, 'state', state)
    call('ZADD', 'puzzled:list:' .. state .. ':', sequence, job.id)
    call('ZADD', 'puzzled:list:5:', sequence, job.id)
    call('HINCRBY', TOTALS, 'queued_jobs', state == QUEUED and 1 or 0)
    if not has.waiting then
      call('ZADD', 'puzzled:expiries', call('ZSCORE', OLD_EXPIRIES, job.id) or now_ms, job.id)
    end
  end

  local jobs = jobs_oldest_first()
  call('HSET', 'puzzled:sequences', '', #jobs) -- the first write: it fails if Redis is full or read-only
  call('ZADD', 'puzzled:turns', 0, '')
  for sequence, job in ipairs(jobs) do
    migrate_job(job, sequence)
  end
  call('DEL', STREAM, 'puzzled:noticed')
  -- A server of format 1 that is still running fails on this key, connects again, and finds the
  -- format newer. Without it, that server would answer that jobs do not exist.
  call('SET', OLD_EXPIRIES, 'not used since format 2')
end

-- Format 3 keeps in the hash of each job and object all that is known of it. The first operation
-- finds no inventory, and builds the other keys from those hashes.
local function migrate_from_2()
  local cursor = '0'
  repeat
    local page = call('SCAN', cursor, 'MATCH', 'puzzled:job:*', 'COUNT', 1000)
    cursor = page[1]
    for _, key in ipairs(page[2]) do
      call('HSETNX', key, 'events_token', string.sub(redis.sha1hex(ARGV[1] .. key), 1, 32))
      local expires = call('ZSCORE', 'puzzled:expiries', string.match(key, '%x*$'))
      if expires then
        call('HSET', key, 'expires', expires)
      end
    end
  until cursor == '0'
  for _, id in ipairs(call('HKEYS', 'puzzled:maps')) do
    local bytes = call('HGET', 'puzzled:maps', id)
    call('HSET', 'puzzled:object:' .. id, 'bytes', bytes, 'size', #bytes + 1024,
      'used:', call('ZSCORE', 'puzzled:map-use', id) or 0)
    call('HDEL', 'puzzled:maps', id)
  end
  call('DEL', 'puzzled:map-use', 'puzzled:inventory')
end

-- For a database that has lost the key with its version. Nil if it is empty.
local function version_from_keys()
  if call('EXISTS', 'puzzled:inventory') == 1 then
    return '3'
  elseif call('EXISTS', 'puzzled:queue') == 1 then
    return '1'
  end
  return call('EXISTS', 'puzzled:sequences', 'puzzled:turns', 'puzzled:maps') > 0 and '2' or nil
end

local VERSION = '3'
local marked = call('GET', 'puzzled:version')
local version = marked or version_from_keys() or VERSION
if version == '1' then
  migrate_from_1()
end
if version == '1' or version == '2' then
  migrate_from_2()
elseif version ~= VERSION then
  return redis.error_reply('a newer release wrote it (version ' .. version .. '; this one reads up to '
    .. VERSION .. '), and it is left as it is')
end
if marked ~= VERSION then
  call('SET', 'puzzled:version', VERSION)
end
return version == VERSION and {'ok'} or {'ok', version, VERSION}
