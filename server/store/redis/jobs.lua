-- The operations on jobs and chunks. store.h says what each must do.
--
-- A job is the hash puzzled:job:ID. It has the fields of a job_record, its parts ("head", "body",
-- "error", "checkpoint:N" and "result:N"), and for each chunk N:
--   status:N    "waiting", "leased", "lapsed" (in its grace period), "finished", or "dropped"
--   holder:N    the latest lease's token, even if it has lapsed; "" after an interruption
--   progress:N  "COST LOWER_BOUND EXPANDED ITEMS_DONE"
--   round:N and tries:N
-- Its fields "status_counts:STATUS" count its chunks by status, and "objects" lists the keys of the
-- objects that it holds. Every other key here is an index, which `index_job` can make again.

local keys, objects = (...)['keys.lua'], (...)['objects.lua']
local call, number, add_to, now_ms = keys.call, keys.number, keys.add_to, keys.now_ms

-- Sorted sets. In LEASED and LAPSED a member is "ID:N", and its score is when the status ends.
local LEASED, LAPSED = 'puzzled:leased', 'puzzled:lapsed'
local EXPIRIES = 'puzzled:expiries' -- the jobs that are over, by when they are dropped
local TURNS = 'puzzled:turns' -- the clients, by a number that rises with each claim of their chunks

-- Hashes.
local KEY_OWNERS = 'puzzled:keys' -- the job of each idempotency key
local SEQUENCES = 'puzzled:sequences' -- the sequence number of each client's newest job
local RUNNING = 'puzzled:running' -- how many chunks each client has leased
local MAX_RUNNING = 'puzzled:max-running' -- each client's cap on that; 0 for none
local SIZES = 'puzzled:sizes' -- the sum of the sizes of each client's jobs
local TOTALS = keys.TOTALS

-- The values of job_state.
local QUEUED, DONE, CANCELLED, FAILED, IN_PROGRESS, ANY_STATE = '0', '1', '2', '3', '4', '5'

local lease_ms, grace_ms, ttl_ms = tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])

---- Keys and fields ----

local function job_key(id)
  return 'puzzled:job:' .. id
end

-- A client's jobs in one state, or in ANY_STATE, scored by their sequence numbers.
local function list_key(client, state)
  return 'puzzled:list:' .. state .. ':' .. client
end

-- A client's part of EXPIRIES.
local function expiries_key(client)
  return 'puzzled:expiries:' .. client
end

-- A client's waiting chunks. `cancelled` is '1' for those of cancelled jobs, and '0' for the rest.
-- All scores are 0, so the members sort as text; see queue_entry.
local function queue_key(client, cancelled)
  return 'puzzled:waiting:' .. cancelled .. ':' .. client
end

local function get(id, name)
  return call('HGET', job_key(id), name)
end

local function count_with_status(id, status)
  return number(job_key(id), 'status_counts:' .. status)
end

---- Parts ----

local function count_size(client, bytes)
  add_to(SIZES, client, bytes)
  add_to(TOTALS, 'size', bytes)
end

local function resize(id, bytes)
  add_to(job_key(id), 'size', bytes)
  count_size(get(id, 'client'), bytes)
end

local function add_part(id, name, bytes)
  call('HSET', job_key(id), name, bytes)
  resize(id, #bytes)
end

local function delete_part(id, name)
  resize(id, -call('HSTRLEN', job_key(id), name))
  call('HDEL', job_key(id), name)
end

---- Jobs ----

local function is_final(state)
  return state == DONE or state == CANCELLED or state == FAILED
end

local function state_from_chunks(id)
  local chunks, cancelled, has_rounds = unpack(call('HMGET', job_key(id), 'chunk_count', 'cancelled', 'has_rounds'))
  local finished = count_with_status(id, 'finished')
  if count_with_status(id, 'dropped') > 0 then
    return FAILED
  elseif finished == tonumber(chunks) then
    return cancelled == '1' and CANCELLED or DONE
  elseif cancelled == '1' or has_rounds or finished + count_with_status(id, 'leased') > 0 then
    return IN_PROGRESS
  end
  return QUEUED
end

local function index_expiry(id, client, expires_ms)
  call('HSET', job_key(id), 'expires', expires_ms)
  call('ZADD', EXPIRIES, expires_ms, id)
  call('ZADD', expiries_key(client), expires_ms, id)
end

-- Computes a job's state again after a change to its chunks, and returns it. If the job is now
-- over, this drops its request and its holds, and starts its time to live.
local function refresh_job(id)
  local old, client, sequence = unpack(call('HMGET', job_key(id), 'state', 'client', 'sequence'))
  local state = state_from_chunks(id)
  if state ~= old then
    call('HSET', job_key(id), 'state', state)
    if old then
      call('ZREM', list_key(client, old), id)
    end
    call('ZADD', list_key(client, state), sequence, id)
    add_to(TOTALS, 'queued_jobs', (state == QUEUED and 1 or 0) - (old == QUEUED and 1 or 0))
    if is_final(state) then
      index_expiry(id, client, now_ms + ttl_ms)
      delete_part(id, 'head')
      delete_part(id, 'body')
      objects.release_for_job(get(id, 'objects') or '', client)
      call('HDEL', job_key(id), 'objects')
    end
  end
  return state
end

-- The job must be over.
local function delete_job(id)
  local key, client, state, size = unpack(call('HMGET', job_key(id), 'key', 'client', 'state', 'size'))
  call('ZREM', EXPIRIES, id)
  call('ZREM', expiries_key(client), id)
  call('HDEL', KEY_OWNERS, key or '')
  call('ZREM', list_key(client, state), id)
  call('ZREM', list_key(client, ANY_STATE), id)
  count_size(client, -size)
  add_to(TOTALS, 'jobs', -1)
  call('UNLINK', job_key(id))
end

local function delete_expired_jobs()
  for _, id in ipairs(call('ZRANGEBYSCORE', EXPIRIES, '-inf', now_ms)) do
    keys.expect(job_key(id))
    delete_job(id)
  end
end

local function exists(id)
  local state, expires_ms = unpack(call('HMGET', job_key(id), 'state', 'expires'))
  return state and tonumber(expires_ms or math.huge) > now_ms
end

-- Appends the values that read_record in redis_driver.c reads.
local function append_record(reply, id)
  reply[#reply + 1] = id
  for _, value in ipairs(call('HMGET', job_key(id), 'client', 'route', 'request_id', 'sequence', 'created', 'state',
      'cancelled', 'items', 'chunk_count', 'size', 'cost', 'lower_bound', 'expanded', 'items_done', 'expires',
      'events_token')) do
    reply[#reply + 1] = value or ''
  end
  return reply
end

---- Chunks ----

-- A waiting chunk's member of its queue, which sorts by the job's sequence, then by round, then by
-- the chunk's number.
local function queue_member(id, sequence, round, chunk)
  return string.format('%015d:%09d:%03d:%s', sequence, round, chunk, id)
end

-- The key of the queue that a chunk waits in, and its member there.
local function queue_entry(id, chunk)
  local client, cancelled, sequence, round =
    unpack(call('HMGET', job_key(id), 'client', 'cancelled', 'sequence', 'round:' .. chunk))
  return queue_key(client, cancelled), queue_member(id, sequence, round or 0, chunk)
end

-- Counts `change` chunks in, or if it is negative out of, the totals for a status.
local function count_status(id, status, change)
  add_to(job_key(id), 'status_counts:' .. status, change)
  if status == 'leased' then
    add_to(RUNNING, get(id, 'client'), change)
  elseif status == 'waiting' or status == 'lapsed' then
    add_to(TOTALS, 'waiting_chunks', change)
  end
end

-- Takes a chunk out of the sorted set for its status. enter_status must follow.
local function leave_status(id, chunk)
  local status = get(id, 'status:' .. chunk)
  if status == 'waiting' then
    call('ZREM', queue_entry(id, chunk))
  else
    call('ZREM', status == 'leased' and LEASED or LAPSED, id .. ':' .. chunk)
  end
  count_status(id, status, -1)
end

local function enter_status(id, chunk, status)
  call('HSET', job_key(id), 'status:' .. chunk, status)
  if status == 'waiting' then
    local key, member = queue_entry(id, chunk)
    call('ZADD', key, 0, member)
  elseif status == 'leased' then
    call('ZADD', LEASED, now_ms + lease_ms, id .. ':' .. chunk)
  elseif status == 'lapsed' then
    call('ZADD', LAPSED, now_ms + grace_ms, id .. ':' .. chunk)
  else
    call('HDEL', job_key(id), 'holder:' .. chunk)
  end
  count_status(id, status, 1)
end

-- Makes all the chunks of a new job wait, with as few commands as one takes.
local function add_chunks(id, client, sequence, count)
  local statuses, members = {}, {}
  for chunk = 0, count - 1 do
    statuses[2 * chunk + 1], statuses[2 * chunk + 2] = 'status:' .. chunk, 'waiting'
    members[2 * chunk + 1], members[2 * chunk + 2] = '0', queue_member(id, sequence, 0, chunk)
  end
  call('HSET', job_key(id), unpack(statuses))
  call('ZADD', queue_key(client, '0'), unpack(members))
  count_status(id, 'waiting', count)
end

local function set_status(id, chunk, status)
  leave_status(id, chunk)
  enter_status(id, chunk, status)
end

-- Gives a new status to each chunk in LEASED or LAPSED whose time there has passed.
local function move_overdue_chunks(key, status)
  for _, member in ipairs(call('ZRANGEBYSCORE', key, '-inf', now_ms)) do
    local id, chunk = string.match(member, '(%x+):(%d+)')
    keys.expect(job_key(id))
    set_status(id, chunk, status)
    refresh_job(id)
  end
end

local function drop_unfinished_chunks(id)
  for chunk = 0, get(id, 'chunk_count') - 1 do
    local status = get(id, 'status:' .. chunk)
    if status ~= 'finished' and status ~= 'dropped' then
      set_status(id, chunk, 'dropped')
    end
  end
  refresh_job(id)
end

local function requeue_lapsed_chunks()
  move_overdue_chunks(LEASED, 'lapsed')
  move_overdue_chunks(LAPSED, 'waiting')
end

local function progress_of(id, chunk)
  return string.match(get(id, 'progress:' .. chunk) or '-1 0 0 0', '(%S+) (%S+) (%S+) (%S+)')
end

-- Stores a chunk's progress and updates the job's. Only a job of one chunk has a cost and a bound.
local function set_progress(id, chunk, cost, bound, expanded, items_done)
  local _, _, old_expanded, old_items_done = progress_of(id, chunk)
  call('HSET', job_key(id), 'progress:' .. chunk, table.concat({cost, bound, expanded, items_done}, ' '),
    'cost', cost, 'lower_bound', bound)
  add_to(job_key(id), 'expanded', expanded - old_expanded)
  add_to(job_key(id), 'items_done', items_done - old_items_done)
end

-- The larger of two numbers that are given as text, as that text.
local function larger(a, b)
  return tonumber(a) > tonumber(b) and a or b
end

-- Puts a new checkpoint or a result in place of the chunk's checkpoint. Returns false, and changes
-- nothing, if the store, the job or its client would then pass its limit on bytes.
local function replace_checkpoint(id, chunk, max_size, max_size_of_one, name, bytes)
  local growth = #bytes - call('HSTRLEN', job_key(id), 'checkpoint:' .. chunk)
  if number(TOTALS, 'size') + growth > tonumber(max_size) or get(id, 'size') + growth > tonumber(max_size_of_one) then
    return false
  end
  local client = get(id, 'client')
  if client ~= '' and growth > 0 and number(SIZES, client) + growth > max_size / 2 then
    return false
  end
  delete_part(id, 'checkpoint:' .. chunk)
  add_part(id, name, bytes)
  return true
end

-- Redis refuses a script for lack of memory only at its first write, and only if that write can
-- take memory. An operation that would begin by deleting calls this first. It changes nothing.
local function fail_unless_writable()
  call('SETNX', keys.VERSION_KEY, keys.VERSION)
end

---- The operations ----

local operations = {}

function operations.expire_and_count()
  keys.check_a_sample()
  delete_expired_jobs()
  requeue_lapsed_chunks()
  return {'ok', number(TOTALS, 'jobs'), number(TOTALS, 'size'), number(TOTALS, 'waiting_chunks'),
    number(TOTALS, 'queued_jobs'), keys.take_name_of_lost_key()}
end

function operations.check_writable()
  fail_unless_writable()
  return {'ok'}
end

-- The `room_in_ms` of a refused job. If no job is over, the number of jobs can't fall for a whole
-- time to live, but their bytes may at any time.
local function time_until_room(expiries, has_too_many_jobs)
  local expires_ms = call('ZRANGE', expiries, 0, 0, 'WITHSCORES')[2]
  return expires_ms and expires_ms - now_ms or has_too_many_jobs and ttl_ms or 0
end

-- The reply that refuses a new job, or nil if there is room for it.
local function check_room(client, size, max_jobs, max_size)
  local free_jobs, free_bytes = max_jobs - number(TOTALS, 'jobs'), max_size - number(TOTALS, 'size') - size
  if free_jobs <= 0 or free_bytes < 0 then
    return {'at_cap', time_until_room(EXPIRIES, free_jobs <= 0)}
  end
  local has_too_many_jobs = call('ZCARD', list_key(client, ANY_STATE)) >= free_jobs
  if client ~= '' and (has_too_many_jobs or number(SIZES, client) + size > free_bytes) then
    return {'share_used', time_until_room(expiries_key(client), has_too_many_jobs)}
  end
end

local function index_origin(id, key, client, sequence)
  if key ~= '' then
    call('HSET', KEY_OWNERS, key, id)
  end
  call('ZADD', TURNS, 'NX', 0, client)
  call('ZADD', list_key(client, ANY_STATE), sequence, id)
  add_to(TOTALS, 'jobs', 1)
end

function operations.add_job(id, key, fingerprint, client, route, request_id, items, chunks, overhead, max_queued,
    max_running, max_jobs, max_size, head, body, events_token, object_keys)
  keys.check(KEY_OWNERS, SEQUENCES, TOTALS)
  delete_expired_jobs()
  local known = call('HGET', KEY_OWNERS, key)
  if known then
    keys.expect(job_key(known))
    return {get(known, 'fingerprint') == fingerprint and 'ok' or 'conflict', known}
  elseif chunks == '0' then
    return {'missing'}
  elseif max_queued ~= '0' and call('ZCARD', list_key(client, QUEUED)) >= tonumber(max_queued) then
    return {'client_at_cap'}
  end
  local refusal = check_room(client, overhead + #head + #body, max_jobs, max_size)
  if refusal then
    return refusal
  end
  local sequence = add_to(SEQUENCES, client, 1)
  call('HSET', job_key(id), 'key', key, 'fingerprint', fingerprint, 'client', client, 'route', route,
    'request_id', request_id, 'sequence', sequence, 'created', now_ms, 'cancelled', 0, 'items', items,
    'chunk_count', chunks, 'cost', -1, 'events_token', events_token, 'max_running', max_running,
    'objects', objects.hold_for_job(objects.usable_among(object_keys, client), client))
  call('HSET', MAX_RUNNING, client, max_running)
  index_origin(id, key, client, sequence)
  resize(id, tonumber(overhead))
  add_part(id, 'head', head)
  add_part(id, 'body', body)
  add_chunks(id, client, sequence, tonumber(chunks))
  refresh_job(id)
  return {'ok', id}
end

function operations.get_job(id)
  return exists(id) and append_record({'ok'}, id) or {'missing'}
end

function operations.list_jobs(client, state, before, limit)
  local reply = {'ok'}
  for _, id in ipairs(call('ZREVRANGEBYSCORE', list_key(client, state), '(' .. before, '-inf', 'LIMIT', 0, limit)) do
    append_record(reply, id)
  end
  return reply
end

function operations.read_part(id, name)
  local bytes = get(id, name)
  return {bytes and 'ok' or 'missing', bytes}
end

function operations.cancel_job(id)
  if not exists(id) or is_final(get(id, 'state')) or get(id, 'cancelled') == '1' then
    return {'ok'}
  end
  fail_unless_writable()
  local waiting = {}
  for chunk = 0, get(id, 'chunk_count') - 1 do
    if get(id, 'status:' .. chunk) == 'waiting' then
      leave_status(id, chunk)
      waiting[#waiting + 1] = chunk
    end
  end
  call('HSET', job_key(id), 'cancelled', 1)
  for _, chunk in ipairs(waiting) do
    enter_status(id, chunk, 'waiting')
  end
  refresh_job(id)
  return {'ok'}
end

function operations.purge_job(id)
  if not exists(id) then
    return {'missing'}
  end
  call('ZREM', EXPIRIES, id) -- a first write that takes no memory, so that a full Redis allows the rest
  drop_unfinished_chunks(id)
  delete_job(id)
  return {'ok'}
end

local function may_run_more(client, of_idle_keys)
  local running, cap = number(RUNNING, client), number(MAX_RUNNING, client)
  if of_idle_keys == '1' then
    return client ~= '' and running == 0
  end
  return cap == 0 or running < cap
end

-- The client whose turn it is, and the member of its queue that comes first.
local function next_in_turn(cancelled, of_idle_keys)
  for _, client in ipairs(number(TOTALS, 'waiting_chunks') > 0 and call('ZRANGE', TURNS, 0, -1) or {}) do
    local member = call('ZRANGE', queue_key(client, cancelled), 0, 0)[1]
    if member and (cancelled == '1' or may_run_more(client, of_idle_keys)) then
      return client, member
    end
  end
end

function operations.claim_chunk(token, cancelled, of_idle_keys)
  requeue_lapsed_chunks()
  local client, member = next_in_turn(cancelled, of_idle_keys)
  if not client then
    return {'missing'}
  end
  local round, chunk, id = string.match(member, '%d+:(%d+):(%d+):(%x+)')
  chunk = tonumber(chunk)
  keys.expect(job_key(id))
  call('ZADD', TURNS, call('ZRANGE', TURNS, -1, -1, 'WITHSCORES')[2] + 1, client)
  local is_first = call('HSETNX', job_key(id), 'started', now_ms)
  local is_takeover = call('HEXISTS', job_key(id), 'holder:' .. chunk)
  local tries = add_to(job_key(id), 'tries:' .. chunk, 1)
  call('HSET', job_key(id), 'holder:' .. chunk, token)
  set_status(id, chunk, 'leased')
  refresh_job(id)
  return append_record({'ok', chunk, round, tries, now_ms - get(id, 'started'), is_first, is_takeover,
    number(MAX_RUNNING, client), progress_of(id, chunk)}, id)
end

-- The operations of a lease's holder. Each is called only if the lease is still held.
local with_lease = {}

function with_lease.renew_lease(id, chunk, _, bound, expanded)
  local cost, old_bound, old_expanded, items_done = progress_of(id, chunk)
  set_status(id, chunk, 'leased')
  set_progress(id, chunk, cost, larger(bound, old_bound), larger(expanded, old_expanded), items_done)
  refresh_job(id)
  return {get(id, 'cancelled') == '1' and 'cancelled' or 'ok'}
end

function with_lease.save_checkpoint(id, chunk, cost, bound, expanded, items_done, ...)
  fail_unless_writable()
  if not replace_checkpoint(id, chunk, ...) then
    return {'at_cap'}
  end
  set_progress(id, chunk, cost, bound, expanded, items_done)
  set_status(id, chunk, 'leased')
  refresh_job(id)
  return {'ok'}
end

function with_lease.requeue_chunk(id, chunk, round)
  leave_status(id, chunk)
  add_to(job_key(id), 'tries:' .. chunk, -1)
  if tonumber(round) == number(job_key(id), 'round:' .. chunk) then
    call('HSET', job_key(id), 'holder:' .. chunk, '')
  else
    call('HDEL', job_key(id), 'holder:' .. chunk)
    call('HSET', job_key(id), 'round:' .. chunk, round, 'has_rounds', 1)
  end
  enter_status(id, chunk, 'waiting')
  refresh_job(id)
  return {'ok'}
end

function with_lease.finish_chunk(id, chunk, cost, bound, expanded, items_done, max_size, max_size_of_one, name, result)
  if #result > 0 then
    fail_unless_writable()
    if not replace_checkpoint(id, chunk, max_size, max_size_of_one, name, result) then
      return {'at_cap'}
    end
    set_progress(id, chunk, cost, bound, expanded, items_done)
  end
  set_status(id, chunk, 'finished')
  return {'ok', refresh_job(id)}
end

function with_lease.fail_job(id, _, problem)
  if get(id, 'cancelled') == '1' then
    return {'cancelled'}
  end
  add_part(id, 'error', problem)
  drop_unfinished_chunks(id)
  return {'ok'}
end

for name, operation in pairs(with_lease) do
  operations[name] = function(id, chunk, token, ...)
    return get(id, 'holder:' .. chunk) == token and operation(id, chunk, ...) or {'missing'}
  end
end

---- Making the indexes again ----

-- `deadlines` has the scores that LEASED and LAPSED had. A lease whose end is unknown starts anew.
local function index_chunk(id, chunk, deadlines)
  local status, member = get(id, 'status:' .. chunk), id .. ':' .. chunk
  add_to(job_key(id), 'status_counts:' .. status, -1)
  enter_status(id, chunk, status)
  if deadlines[member] then
    call('ZADD', status == 'leased' and LEASED or LAPSED, 'XX', deadlines[member], member)
  end
end

local function index_job(id, deadlines)
  local key, client, sequence, state, size, expires_ms, max_running, chunks, held = unpack(call('HMGET', job_key(id),
    'key', 'client', 'sequence', 'state', 'size', 'expires', 'max_running', 'chunk_count', 'objects'))
  index_origin(id, key or '', client, sequence)
  count_size(client, tonumber(size))
  call('ZADD', list_key(client, state), sequence, id)
  if tonumber(sequence) > number(SEQUENCES, client) then
    call('HSET', SEQUENCES, client, sequence)
  end
  if is_final(state) then
    index_expiry(id, client, expires_ms or now_ms + ttl_ms)
    return
  end
  add_to(TOTALS, 'queued_jobs', state == QUEUED and 1 or 0)
  call('HSETNX', MAX_RUNNING, client, max_running or 0)
  call('HSET', job_key(id), 'objects', objects.hold_for_job(held or '', client))
  for chunk = 0, chunks - 1 do
    index_chunk(id, chunk, deadlines)
  end
end

-- `named` lists the keys whose names start with a prefix. TOTALS must be empty. TURNS, SEQUENCES and
-- MAX_RUNNING know more than the jobs do, so they are only added to.
local function rebuild(named)
  local deadlines = {}
  for _, key in ipairs({LEASED, LAPSED}) do
    local scored = call('ZRANGE', key, 0, -1, 'WITHSCORES')
    for i = 1, #scored, 2 do
      deadlines[scored[i]] = scored[i + 1]
    end
  end
  for _, prefix in ipairs({LEASED, LAPSED, EXPIRIES, KEY_OWNERS, RUNNING, SIZES, 'puzzled:list:',
      'puzzled:waiting:'}) do
    keys.delete_all(named(prefix))
  end
  keys.note(TURNS, SEQUENCES, MAX_RUNNING)
  for _, key in ipairs(named(job_key(''))) do
    if call('HEXISTS', key, 'state') == 1 then
      keys.note(key)
      index_job(string.match(key, '%x*$'), deadlines)
    else
      call('UNLINK', key) -- a few fields that format 2 wrote after the job was lost
    end
  end
end

return {operations = operations, rebuild = rebuild}
