-- The map blocks that are in sight of a player. Only there are cables drawn, and only there do they spark.

local import = ...
local map_block = import("map_block")
local world = import("world")

local sight = {}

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

function sight.has(key)
	return viewers[key] ~= nil
end

function sight.changed_at(pos)
	local key = map_block.at(pos)
	if sight.has(key) then
		sight.mark_stale(key)
	end
end

local function add_viewers(place, count)
	local corner, reach = map_block.bounds(place), RANGE * map_block.SIDE
	map_block.each(vector.subtract(corner, reach), vector.add(corner, reach), function(key)
		local before = viewers[key] or 0
		viewers[key] = before + count > 0 and before + count or nil
		if before == 0 or before + count == 0 then
			sight.mark_stale(key)
		end
	end)
end

function sight.follow_players()
	local before = places
	places = {}
	for _, player in ipairs(core.get_connected_players()) do
		local name, place = player:get_player_name(), map_block.at(world.clamp(player:get_pos(), world.LIMIT))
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
