-- The store's operations, which Redis runs atomically. back_end.h says what each must do.
-- ARGV is the operation's name, the settings, and then its own arguments. It returns a status and
-- then its own values.
--
-- A chunk is an entry of the stream, and a lease is that entry pending for a consumer named by the
-- lease's token. It has lapsed when the entry has been idle too long, and its tries are the entry's
-- deliveries.

local VERSION = 1
local QUEUE, GROUP = 'puzzled:queue', 'servers'
local EXPIRY = 'puzzled:expiry' -- the ended jobs, by when they are dropped
local KEY_OWNERS = 'puzzled:keys' -- the job of each idempotency key
local NOTICED = 'puzzled:noticed' -- when a claim first found each token's lease lapsed
local TOTALS = 'puzzled:totals'
local MAPS, MAP_USE = 'puzzled:maps', 'puzzled:map-use'
local NOBODY = 'nobody' -- holds what was handed back
local DONE, FAILED = 1, 3

local call = redis.call
local lease_ms, ttl_ms = tonumber(ARGV[2]), tonumber(ARGV[3])
local clock = call('TIME')
local now_ms = clock[1] * 1000 + math.floor(clock[2] / 1000)

local function job_key(id)
  return 'puzzled:job:' .. id
end

local function field(id, name)
  return call('HGET', job_key(id), name)
end

local function total(name)
  return tonumber(call('HGET', TOTALS, name) or 0)
end

local function resize(id, bytes)
  if bytes ~= 0 then
    call('HINCRBY', job_key(id), 'size', bytes)
    call('HINCRBY', TOTALS, 'size', bytes)
  end
end

local function add_part(id, name, bytes)
  call('HSET', job_key(id), name, bytes)
  resize(id, #bytes)
end

local function drop_request(id)
  resize(id, -call('HSTRLEN', job_key(id), 'head') - call('HSTRLEN', job_key(id), 'body'))
  call('HDEL', job_key(id), 'head', 'body')
end

-- The entry's holder, idle time and deliveries; nothing if it is not pending.
local function pending(entry)
  local found = entry and call('XPENDING', QUEUE, GROUP, entry, entry, 1)[1]
  if found then
    return found[2], found[3], found[4]
  end
end

local function is_leased(entry)
  local holder, idle_ms = pending(entry)
  return holder and idle_ms < lease_ms
end

local function forget_holder(holder)
  if holder and holder ~= NOBODY then
    call('XGROUP', 'DELCONSUMER', QUEUE, GROUP, holder)
    call('HDEL', NOTICED, holder)
  end
end

local function drop_entry(entry)
  local holder = pending(entry)
  call('XACK', QUEUE, GROUP, entry)
  call('XDEL', QUEUE, entry)
  forget_holder(holder)
end

local function drop_expired()
  for _, id in ipairs(call('ZRANGEBYSCORE', EXPIRY, '-inf', now_ms)) do
    call('ZREM', EXPIRY, id)
    call('HDEL', KEY_OWNERS, field(id, 'key') or '')
    resize(id, -(field(id, 'size') or 0))
    call('HINCRBY', TOTALS, 'jobs', -1)
    call('UNLINK', job_key(id))
  end
end

-- False if it had ended already.
local function set_ending(id, ending)
  if field(id, 'ending') ~= '0' then
    return false
  end
  call('HSET', job_key(id), 'ending', ending)
  call('ZADD', EXPIRY, now_ms + ttl_ms, id)
  return true
end

-- The chunk's entry, if the token holds it.
local function held_entry(id, chunk, token)
  local entry = field(id, 'entry:' .. chunk)
  local holder, idle_ms = pending(entry)
  return holder == token and (idle_ms < lease_ms or field(id, 'ending') == '0') and entry
end

local function lapsed_entries()
  return call('XPENDING', QUEUE, GROUP, 'IDLE', lease_ms, '-', '+', call('XPENDING', QUEUE, GROUP)[1] + 1)
end

-- The oldest that was handed back or is past its grace, and its holder.
local function abandoned_entry(grace_ms)
  local found = {}
  for _, lapsed in ipairs(lapsed_entries()) do
    local holder = lapsed[2]
    if holder ~= NOBODY then
      call('HSETNX', NOTICED, holder, now_ms)
    end
    if not found[1] and (holder == NOBODY or call('HGET', NOTICED, holder) + grace_ms <= now_ms) then
      found = lapsed
    end
  end
  return found[1], found[2]
end

-- Asking the group for what is not there would write, and an idle server asks often.
local function next_entry(token, grace_ms)
  local abandoned, holder = abandoned_entry(grace_ms)
  if abandoned then
    local entry = call('XCLAIM', QUEUE, GROUP, token, 0, abandoned)[1]
    forget_holder(holder)
    return entry
  end
  if call('XLEN', QUEUE) > call('XPENDING', QUEUE, GROUP)[1] then
    return call('XREADGROUP', 'GROUP', GROUP, token, 'COUNT', 1, 'STREAMS', QUEUE, '>')[1][2][1]
  end
end

local operations = {}

function operations.open()
  local version = call('GET', 'puzzled:version')
  if version and version ~= tostring(VERSION) then
    return redis.error_reply('a newer release wrote it (version ' .. version .. '; this one reads '
      .. VERSION .. '), and it is left as it is')
  end
  if not version then
    call('SET', 'puzzled:version', VERSION)
  end
  if call('EXISTS', QUEUE) == 0 then
    call('XGROUP', 'CREATE', QUEUE, GROUP, 0, 'MKSTREAM')
  end
  return {'ok'}
end

function operations.add(id, key, fingerprint, items, chunks, overhead, max_jobs, max_size, head, body)
  drop_expired()
  local known = call('HGET', KEY_OWNERS, key)
  if known then
    return {field(known, 'fingerprint') == fingerprint and 'ok' or 'conflict', known}
  end
  if chunks == '0' then
    return {'missing'}
  end
  if total('jobs') >= tonumber(max_jobs) or total('size') + overhead + #head + #body > tonumber(max_size) then
    return {'at_cap'}
  end
  call('XPENDING', QUEUE, GROUP) -- fails before anything is written, if Redis has lost the group
  call('HSET', job_key(id), 'key', key, 'fingerprint', fingerprint, 'items', items, 'chunks', chunks, 'ending', 0)
  if key ~= '' then
    call('HSET', KEY_OWNERS, key, id)
  end
  call('HINCRBY', TOTALS, 'jobs', 1)
  resize(id, tonumber(overhead))
  add_part(id, 'head', head)
  add_part(id, 'body', body)
  for chunk = 0, chunks - 1 do
    call('HSET', job_key(id), 'entry:' .. chunk, call('XADD', QUEUE, '*', 'job', id, 'chunk', chunk))
  end
  return {'ok', id}
end

function operations.claim(token, grace_ms)
  for entry in function() return next_entry(token, grace_ms) end do
    local id, chunk = entry[2][2], entry[2][4]
    if field(id, 'ending') == '0' then
      call('HSETNX', job_key(id), 'started', now_ms)
      call('HDEL', job_key(id), 'progress:' .. chunk)
      local _, _, tries = pending(entry[1])
      return {'ok', id, chunk, field(id, 'chunks'), tries, now_ms - field(id, 'started')}
    end
    drop_entry(entry[1])
  end
  return {'missing'}
end

function operations.renew(id, chunk, token, progress)
  local entry = held_entry(id, chunk, token)
  if not entry then
    return {'missing'}
  end
  call('XCLAIM', QUEUE, GROUP, token, 0, entry, 'JUSTID')
  call('HDEL', NOTICED, token)
  call('HSET', job_key(id), 'progress:' .. chunk, progress)
  return {field(id, 'ending') == '0' and 'ok' or 'ended'}
end

function operations.hand_back(id, chunk, token)
  local entry = held_entry(id, chunk, token)
  if not entry then
    return {'missing'}
  end
  local _, _, tries = pending(entry)
  call('XCLAIM', QUEUE, GROUP, NOBODY, 0, entry, 'TIME', 1, 'RETRYCOUNT', tries - 1, 'JUSTID')
  forget_holder(token)
  if field(id, 'ending') ~= '0' then
    drop_entry(entry)
  end
  return {'ok'}
end

function operations.finish(id, chunk, token, progress, max_size, max_size_of_one, part, result)
  local entry = held_entry(id, chunk, token)
  if not entry then
    return {'missing'}
  end
  if total('size') + #result > tonumber(max_size) or field(id, 'size') + #result > tonumber(max_size_of_one) then
    return {'at_cap'}
  end
  add_part(id, part, result)
  drop_entry(entry)
  call('HSET', job_key(id), 'progress:' .. chunk, progress)
  call('HDEL', job_key(id), 'entry:' .. chunk)
  if call('HINCRBY', job_key(id), 'finished', 1) == tonumber(field(id, 'chunks')) then
    set_ending(id, DONE)
    drop_request(id)
  end
  return {'ok'}
end

operations['end'] = function(id, ending, problem)
  if not set_ending(id, ending) then
    return {'ok'}
  end
  local has_failed = tonumber(ending) == FAILED
  for chunk = 0, field(id, 'chunks') - 1 do
    local entry = field(id, 'entry:' .. chunk)
    if entry and (has_failed or not is_leased(entry)) then
      drop_entry(entry)
    end
  end
  if has_failed then
    add_part(id, 'error', problem)
    drop_request(id)
  end
  return {'ok'}
end

-- A chunk with no entry is finished. Only a job of one chunk has a cost and a bound.
function operations.look(id)
  local chunks = field(id, 'chunks')
  if not chunks or tonumber(call('ZSCORE', EXPIRY, id) or math.huge) <= now_ms then
    return {'missing'}
  end
  local leased, cost, bound, expanded, items_done = 0, '-1', '0', 0, 0
  for chunk = 0, chunks - 1 do
    local entry, progress = unpack(call('HMGET', job_key(id), 'entry:' .. chunk, 'progress:' .. chunk))
    local is_running = is_leased(entry)
    leased = leased + (is_running and 1 or 0)
    if progress and (is_running or not entry) then
      local its_expanded, its_items
      cost, bound, its_expanded, its_items = string.match(progress, '(%S+) (%S+) (%S+) (%S+)')
      expanded, items_done = expanded + its_expanded, items_done + its_items
    end
  end
  return {'ok', field(id, 'ending'), field(id, 'items'), chunks, field(id, 'finished') or 0, leased,
    cost, bound, expanded, items_done, field(id, 'size')}
end

function operations.read(id, part)
  local bytes = field(id, part)
  return {bytes and 'ok' or 'missing', bytes}
end

function operations.tidy()
  drop_expired()
  local leased = call('XPENDING', QUEUE, GROUP)[1] - #lapsed_entries()
  return {'ok', total('jobs'), total('size'), call('XLEN', QUEUE) - leased}
end

function operations.touch_map(id)
  if call('HEXISTS', MAPS, id) == 0 then
    return {'missing'}
  end
  call('ZADD', MAP_USE, now_ms, id)
  return {'ok'}
end

function operations.drop_map(id)
  local size = call('HSTRLEN', MAPS, id)
  if size > 0 then
    call('HDEL', MAPS, id)
    call('HINCRBY', TOTALS, 'map_size', -size)
  end
  call('ZREM', MAP_USE, id)
  return {size > 0 and 'ok' or 'missing'}
end

function operations.put_map(id, overhead, max_size, first, second)
  local room = max_size - #first - #second - overhead
  if room < 0 or operations.touch_map(id)[1] == 'ok' then
    return {room < 0 and 'at_cap' or 'ok'}
  end
  while call('ZCARD', MAP_USE) > 0 and total('map_size') + overhead * call('ZCARD', MAP_USE) > room do
    operations.drop_map(call('ZRANGE', MAP_USE, 0, 0)[1])
  end
  call('HSET', MAPS, id, first .. second)
  call('HINCRBY', TOTALS, 'map_size', #first + #second)
  return operations.touch_map(id)
end

function operations.get_map(id)
  local bytes = call('HGET', MAPS, id)
  return {bytes and 'ok' or 'missing', bytes}
end

return operations[ARGV[1]](unpack(ARGV, 4))
