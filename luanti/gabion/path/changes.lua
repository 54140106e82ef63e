-- Hears of changes to the map, and tells the spaces that follow it.

local import = ...
local map_block = import("map_block")

-- Since 5.7 the engine announces every change. Before, only some can be heard of.
local changes = { hears_all = core.register_on_mapblocks_changed ~= nil }

-- A space is dropped from here once nothing else holds it.
changes.listeners = setmetatable({}, { __mode = "k" })

-- To read this many nodes one by one takes as long as to read their map block.
local FEW_NODES = 16

-- By block hash: a list of the nodes that have changed, or true if any may have.
local changed = {}

local function note_block(hash)
	changed[hash] = true
end

-- The engine of 5.6 takes any table for a position, so this must too.
local function whole(coordinate)
	coordinate = tonumber(coordinate)
	return coordinate and math.abs(coordinate) < 32767 and math.round(coordinate) or 0
end

local function note(where)
	if not next(changes.listeners) then
		return
	end
	local pos = vector.new(whole(where.x), whole(where.y), whole(where.z))
	local hash = map_block.at(pos)
	local nodes = changed[hash] or {}
	if nodes ~= true then
		nodes[#nodes + 1] = pos
		changed[hash] = #nodes > FEW_NODES or nodes
	end
end

local function note_all(positions)
	for _, pos in ipairs(positions) do
		note(pos)
	end
end

local function listen_to(name, note_argument)
	local original = core[name]
	core[name] = function(where, ...)
		local result = original(where, ...)
		note_argument(where)
		return result
	end
end

if changes.hears_all then
	core.register_on_mapblocks_changed(function(hashes)
		for hash in pairs(hashes) do
			note_block(hash)
		end
	end)
else
	for _, name in ipairs({ "set_node", "add_node", "remove_node", "swap_node", "set_node_level", "add_node_level" }) do
		listen_to(name, note)
	end
	listen_to("bulk_set_node", note_all)
	core.register_on_liquid_transformed(note_all)
	-- Trees and caves reach into the blocks all round.
	core.register_on_generated(function(low, high)
		map_block.each(vector.subtract(low, map_block.SIDE), vector.add(high, map_block.SIDE), note_block)
	end)
end

-- Hands on what has been heard since the last call.
function changes.deliver()
	if not next(changed) then
		return
	end
	for space in pairs(changes.listeners) do
		for hash, nodes in pairs(changed) do
			space:outdate(hash, nodes)
		end
	end
	changed = {}
end

return changes
