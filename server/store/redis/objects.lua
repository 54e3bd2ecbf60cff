-- The operations on stored objects. store.h says what each must do.
--
-- An object is the hash puzzled:object:KEY, with the fields "bytes", "size", and for each client:
--   used:CLIENT    when the client last used it, unless the client has released it
--   jobs:CLIENT    how many of the client's jobs need it, if any do
--   hidden:CLIENT  the client has released it, though the client "" holds it
-- A client with either of the first two has a hold, and "holds" counts those clients. Every other
-- key here is an index.

local keys = (...)['keys.lua']
local call, number, add_to = keys.call, keys.number, keys.add_to

local HOLDERS = 'puzzled:holders' -- a sorted set of the clients, by the sum of the sizes of their holds

local function object_key(key)
  return 'puzzled:object:' .. key
end

-- A sorted set of the client's holds that no job needs, by when each was last used.
local function evictable_key(client)
  return 'puzzled:evictable:' .. client
end

local function get(key, name)
  return call('HGET', object_key(key), name)
end

local function count_hold(key, client, change)
  add_to(object_key(key), 'holds', change)
  call('ZINCRBY', HOLDERS, change * get(key, 'size'), client)
end

local function delete_if_unheld(key)
  if number(object_key(key), 'holds') == 0 then
    add_to(keys.TOTALS, 'object_size', -get(key, 'size'))
    call('UNLINK', object_key(key))
  end
end

-- Sets the field "used" or "jobs" of a client's hold, or with nil deletes it, and updates the indexes.
local function set_hold(key, client, name, value)
  local had_hold = get(key, 'used:' .. client) or get(key, 'jobs:' .. client)
  if value then
    call('HSET', object_key(key), name .. ':' .. client, value)
  else
    call('HDEL', object_key(key), name .. ':' .. client)
  end
  local used, jobs = get(key, 'used:' .. client), get(key, 'jobs:' .. client)
  if used and not jobs then
    call('ZADD', evictable_key(client), used, key)
  else
    call('ZREM', evictable_key(client), key)
  end
  if (used or jobs) and not had_hold then
    count_hold(key, client, 1)
  elseif had_hold and not (used or jobs) then
    count_hold(key, client, -1)
    delete_if_unheld(key)
  end
end

-- The client through whose hold this one can use the object: itself, "", or nil for none.
local function holder_for(key, client)
  if get(key, 'used:' .. client) then
    return client
  end
  return get(key, 'used:') and not get(key, 'hidden:' .. client) and '' or nil
end

local function size_held_by(client)
  return tonumber(call('ZSCORE', HOLDERS, client) or 0)
end

local function has_evictable(client)
  return call('ZCARD', evictable_key(client)) > 0
end

-- The client that loses a hold to make room for this client's new object; nil if none may.
local function client_to_evict(client, size, max_size)
  local own_size = size_held_by(client) + size
  for _, other in ipairs(own_size <= max_size / 2 and call('ZREVRANGE', HOLDERS, 0, -1) or {}) do
    if has_evictable(other) and (size_held_by(other) > own_size or not has_evictable(client)) then
      return other
    end
  end
  return has_evictable(client) and client or nil
end

local function make_room(client, size, max_size)
  local of_others = number(keys.TOTALS, 'object_size') - size_held_by(client)
  if size > max_size or (size > max_size / 2 and of_others + size > max_size) then
    return false
  end
  while number(keys.TOTALS, 'object_size') + size > max_size do
    local holder = client_to_evict(client, size, max_size)
    if not holder then
      return false
    end
    local key = call('ZRANGE', evictable_key(holder), 0, 0)[1]
    keys.expect(object_key(key))
    set_hold(key, holder, 'used', nil)
  end
  return true
end

---- The operations ----

local operations = {}

function operations.hold_object(key, client)
  if not get(key, 'size') then
    return {'missing'}
  end
  set_hold(key, client, 'used', keys.now_ms)
  return {'ok'}
end

function operations.put_object(key, client, overhead, max_size, first, second)
  local size = #first + #second + overhead
  if not get(key, 'size') then
    if not make_room(client, size, tonumber(max_size)) then
      return {'at_cap'}
    end
    call('HSET', object_key(key), 'size', size)
    add_to(keys.TOTALS, 'object_size', size)
  end
  call('HSET', object_key(key), 'bytes', first .. second)
  return operations.hold_object(key, client)
end

function operations.touch_object(key, client, is_for_job)
  local holder = holder_for(key, client)
  if holder then
    call('ZREM', evictable_key(holder), key) -- a first write that takes no memory, so that a full Redis answers
    set_hold(key, holder, 'used', keys.now_ms)
  end
  return {(holder or (is_for_job == '1' and get(key, 'jobs:' .. client))) and 'ok' or 'missing'}
end

function operations.get_object(key)
  local bytes = get(key, 'bytes')
  return {bytes and 'ok' or 'missing', bytes}
end

function operations.release_object(key, client)
  if not holder_for(key, client) then
    return {'missing'}
  end
  set_hold(key, client, 'used', nil)
  if holder_for(key, client) then
    call('HSET', object_key(key), 'hidden:' .. client, 1)
  end
  return {'ok'}
end

---- For jobs. A list of objects is a string of their keys, with something between each two. ----

local objects = {operations = operations}

-- The keys of a list that pass a test, each once.
local function filter(list, passes)
  local kept, is_seen = {}, {}
  for key in string.gmatch(list, '%x+') do
    kept[#kept + 1] = not is_seen[key] and passes(key) and key or nil
    is_seen[key] = true
  end
  return table.concat(kept, ' ')
end

local function add_jobs(list, client, change)
  return filter(list, function(key)
    if not get(key, 'size') then
      return false
    end
    local jobs = number(object_key(key), 'jobs:' .. client) + change
    set_hold(key, client, 'jobs', jobs > 0 and jobs or nil)
    return true
  end)
end

function objects.usable_among(list, client)
  return filter(list, function(key) return holder_for(key, client) end)
end

-- Returns the list without the objects that are lost.
function objects.hold_for_job(list, client)
  return add_jobs(list, client, 1)
end

function objects.release_for_job(list, client)
  add_jobs(list, client, -1)
end

---- Making the indexes again. `named` lists the keys whose names start with a prefix. ----

local function index_object(key)
  call('HSET', object_key(key), 'holds', 0)
  add_to(keys.TOTALS, 'object_size', tonumber(get(key, 'size')))
  for _, field in ipairs(call('HKEYS', object_key(key))) do
    local name, client = string.match(field, '^(%l+):(.*)')
    if name == 'jobs' then
      call('HDEL', object_key(key), field)
    elseif name == 'used' then
      count_hold(key, client, 1)
      call('ZADD', evictable_key(client), get(key, field), key)
    end
  end
end

-- TOTALS must be empty. The jobs must then take their holds again, and delete_unheld must follow.
function objects.rebuild(named)
  keys.delete_all(named(HOLDERS))
  keys.delete_all(named(evictable_key('')))
  for _, name in ipairs(named(object_key(''))) do
    index_object(string.match(name, '%x*$'))
  end
end

function objects.delete_unheld(named)
  for _, name in ipairs(named(object_key(''))) do
    delete_if_unheld(string.match(name, '%x*$'))
  end
end

return objects
