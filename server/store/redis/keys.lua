-- Runs commands on the store's keys, and notices when Redis has lost one, by eviction or by an
-- operator's hand.
--
-- The set puzzled:inventory names every key that should exist. `call` looks a key up there when it
-- first finds it missing. If the operation has written nothing yet, it is stopped. Otherwise it
-- goes on, so that no job is left half changed. In both cases main.lua then rebuilds the indexes.

local INVENTORY = 'puzzled:inventory'
local SAMPLE_SIZE = 500
local WRITES = {DEL = true, HDEL = true, HINCRBY = true, HSET = true, HSETNX = true, SETNX = true, UNLINK = true,
  ZADD = true, ZINCRBY = true, ZREM = true}

local clock = redis.call('TIME')
local keys = {
  VERSION = '3',
  VERSION_KEY = 'puzzled:version',
  TOTALS = 'puzzled:totals', -- a hash of counts over all jobs and objects
  STOPPED = 'a key is lost', -- the error that stops an operation
  now_ms = clock[1] * 1000 + math.floor(clock[2] / 1000),
  lost = nil, -- the first key that was found to be lost
}

local existed = {} -- for each key that this operation has used: whether it was there at first
local written = {}
local is_rebuilding = false

local function exists(key)
  return redis.call('EXISTS', key) == 1
end

local function stop(lost_key)
  keys.lost = keys.lost or lost_key
  error(keys.STOPPED, 0)
end

local function check(key)
  if existed[key] ~= nil or is_rebuilding then
    return
  end
  existed[key] = exists(key)
  if not existed[key] and redis.call('SISMEMBER', INVENTORY, key) == 1 then
    keys.lost = keys.lost or key
    if not next(written) then
      stop(key)
    end
  end
end

-- Checks keys that the operation must be able to trust after its first write.
function keys.check(...)
  for _, key in ipairs({...}) do
    check(key)
  end
end

-- Stops the operation unless a key that an index names is there. Call it only between whole changes.
function keys.expect(key)
  if not exists(key) then
    stop(key)
  end
end

-- Finds the loss of keys that no operation uses, such as those of jobs that are over.
function keys.check_a_sample()
  local sample = redis.call('SRANDMEMBER', INVENTORY, SAMPLE_SIZE)
  if redis.call('EXISTS', unpack(sample)) < #sample then
    keys.check(unpack(sample))
  end
end

-- redis.call, for a command whose first argument is its only key.
function keys.call(command, key, ...)
  check(key)
  local reply = redis.call(command, key, ...)
  written[key] = written[key] or WRITES[command]
  return reply
end

function keys.number(key, name)
  return tonumber(keys.call('HGET', key, name) or 0)
end

-- Lua would write a large number with an exponent, which Redis does not read as an integer.
function keys.add_to(key, name, amount)
  return amount ~= 0 and keys.call('HINCRBY', key, name, string.format('%d', amount))
end

function keys.delete_all(list)
  for _, key in ipairs(list) do
    keys.call('UNLINK', key)
  end
end

function keys.has_inventory()
  return exists(INVENTORY)
end

-- Enters the keys that were made or deleted since the last update.
function keys.update_inventory()
  for key in pairs(written) do
    local is_there = exists(key)
    if is_there ~= existed[key] then
      redis.call(is_there and 'SADD' or 'SREM', INVENTORY, key)
    end
  end
  existed, written, is_rebuilding = {}, {}, false
end

-- Empties the inventory and the totals, and checks no key until the next update_inventory. Deleting
-- comes first, because Redis then lets the script go on even if its memory is full.
function keys.begin_rebuilding()
  redis.call('UNLINK', INVENTORY, keys.TOTALS)
  existed, written, is_rebuilding = {}, {[keys.VERSION_KEY] = true}, true
  if keys.lost then
    keys.call('HSET', keys.TOTALS, 'lost_key', keys.lost)
    keys.lost = nil
  end
end

-- While rebuilding: has keys entered in the inventory though they are not written.
function keys.note(...)
  for _, key in ipairs({...}) do
    written[key] = true
  end
end

-- The key whose loss caused the latest rebuilding, for the log of the first server that asks.
function keys.take_name_of_lost_key()
  local name = keys.call('HGET', keys.TOTALS, 'lost_key')
  if name then
    keys.call('HDEL', keys.TOTALS, 'lost_key')
  end
  return name
end

return keys
