-- The entry of the Redis driver's script, each call of which Redis runs atomically.
--
-- ARGV holds the operation's name, three settings, and then the operation's own arguments. The reply
-- is the name of a status, and then the operation's own values.
--
-- The hashes of the jobs and the objects are the store's data, and the other keys are indexes of
-- them. If any key is lost, all the indexes are made again from the hashes that are left.

local keys, objects, jobs = (...)['keys.lua'], (...)['objects.lua'], (...)['jobs.lua']

local function all_keys()
  local found, cursor = {}, '0'
  repeat
    local page = redis.call('SCAN', cursor, 'MATCH', 'puzzled:*', 'COUNT', 1000)
    cursor = page[1]
    for _, key in ipairs(page[2]) do
      found[key] = true -- a scan may give a key twice
    end
  until cursor == '0'
  return found
end

local function rebuild()
  local found = all_keys()
  local function named(prefix)
    local list = {}
    for key in pairs(found) do
      list[#list + 1] = string.sub(key, 1, #prefix) == prefix and key or nil
    end
    return list
  end
  keys.begin_rebuilding()
  objects.rebuild(named)
  jobs.rebuild(named)
  objects.delete_unheld(named)
  keys.update_inventory()
end

local function run()
  local reply = (jobs.operations[ARGV[1]] or objects.operations[ARGV[1]])(unpack(ARGV, 5))
  keys.update_inventory()
  return reply
end

local version = redis.call('GET', keys.VERSION_KEY)
if not version and keys.has_inventory() then
  keys.lost = keys.VERSION_KEY
  redis.call('SET', keys.VERSION_KEY, keys.VERSION)
elseif version ~= keys.VERSION then
  -- This error makes the server connect again, and open.lua then sets up an emptied database.
  return redis.error_reply('it was emptied, or another release has changed its format')
end
if not keys.has_inventory() then
  rebuild()
end
local has_finished, reply = pcall(run)
if not has_finished and reply ~= keys.STOPPED then
  return redis.error_reply(type(reply) == 'table' and reply.err or reply)
end
if keys.lost then
  rebuild()
end
return has_finished and reply or run()
