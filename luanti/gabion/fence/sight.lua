-- The map blocks that are in sight of a player. Only there are cables drawn, and only there do they spark.

local import = ...
local world = import("world")

local sight = {}

local BLOCK_SIZE = 16
local RANGE = tonumber(core.settings:get("active_block_range")) or 4

-- By the key of a block, how many players see it.
local viewers = {}
-- By player name, the key of the block that they were last in.
local places = {}
-- The keys of the blocks that have come into sight, gone out of it or changed in it: as a stack, and as a set.
local stale, is_stale = {}, {}

function sight.mark_stale(key)
	if not is_stale[key] then
		stale[#stale + 1], is_stale[key] = key, true
	end
end

-- The latest comes first, so that an edit does not wait for a landscape.
function sight.take_stale()
	local key = table.remove(stale)
	if key then
		is_stale[key] = nil
	end
	return key
end

function sight.block_at(pos)
	return core.hash_node_position({
		x = math.floor((pos.x + 0.5) / BLOCK_SIZE),
		y = math.floor((pos.y + 0.5) / BLOCK_SIZE),
		z = math.floor((pos.z + 0.5) / BLOCK_SIZE),
	})
end

-- The lowest and the highest node of a block.
function sight.bounds(key)
	local low = vector.multiply(core.get_position_from_hash(key), BLOCK_SIZE)
	return low, vector.add(low, BLOCK_SIZE - 1)
end

function sight.has(key)
	return viewers[key] ~= nil
end

function sight.changed_at(pos)
	local key = sight.block_at(pos)
	if sight.has(key) then
		sight.mark_stale(key)
	end
end

local function add_viewers(place, count)
	local middle, block = core.get_position_from_hash(place), {}
	for z = -RANGE, RANGE do
		for y = -RANGE, RANGE do
			for x = -RANGE, RANGE do
				block.x, block.y, block.z = middle.x + x, middle.y + y, middle.z + z
				local key = core.hash_node_position(block)
				local before = viewers[key] or 0
				viewers[key] = before + count > 0 and before + count or nil
				if before == 0 or before + count == 0 then
					sight.mark_stale(key)
				end
			end
		end
	end
end

function sight.follow_players()
	local before = places
	places = {}
	for _, player in ipairs(core.get_connected_players()) do
		local name, place = player:get_player_name(), sight.block_at(world.clamp(player:get_pos(), world.LIMIT))
		places[name] = place
		if place ~= before[name] then
			add_viewers(place, 1)
		end
	end
	for name, place in pairs(before) do
		if place ~= places[name] then
			add_viewers(place, -1)
		end
	end
end

return sight
