-- The Redis driver's operations on prepared maps. It is called in the same way as jobs.lua.

local MAPS = 'puzzled:maps' -- a hash of each map's bytes
local MAP_USE = 'puzzled:map-use' -- a sorted set of the maps, by when each was last touched
local TOTALS = 'puzzled:totals' -- a hash, whose field map_size is the sum of their bytes

local call = redis.call
local operations = {}

function operations.touch_map(id)
  if call('HEXISTS', MAPS, id) == 0 then
    return {'missing'}
  end
  local clock = call('TIME')
  call('ZADD', MAP_USE, clock[1] * 1000 + math.floor(clock[2] / 1000), id)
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

local function size_of_all(overhead)
  return (call('HGET', TOTALS, 'map_size') or 0) + overhead * call('ZCARD', MAP_USE)
end

function operations.put_map(id, overhead, max_size, first, second)
  local room = max_size - #first - #second - overhead
  if room < 0 then
    return {'at_cap'}
  elseif call('HEXISTS', MAPS, id) == 0 then
    while call('ZCARD', MAP_USE) > 0 and size_of_all(overhead) > room do
      operations.drop_map(call('ZRANGE', MAP_USE, 0, 0)[1])
    end
    call('HSET', MAPS, id, first .. second)
    call('HINCRBY', TOTALS, 'map_size', #first + #second)
  end
  return operations.touch_map(id)
end

function operations.get_map(id)
  local bytes = call('HGET', MAPS, id)
  return {bytes and 'ok' or 'missing', bytes}
end

return operations[ARGV[1]](unpack(ARGV, 5))
