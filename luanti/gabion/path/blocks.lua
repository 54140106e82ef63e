-- Reads the map, as the shapes of its nodes. It loads what is on disk, and creates nothing.

local import = ...
local node_boxes = import("path/node_boxes")
local world = import("world")

local SIDE = 16
local VOLUME = SIDE ^ 3

local blocks = { SIDE = SIDE, VOLUME = VOLUME }

-- The kilobytes that Lua's collector is told of for each block. More frees memory sooner, and takes longer.
local COLLECTOR_STEP = 2
-- To ask for the param2 of this many nodes takes as long as to ask for the whole block's.
local FEW_NODES = 24

-- A VoxelManip would store a blank block where there is none.
local function is_there(corner)
	return world.load_node(corner).name ~= "ignore" or core.compare_block_status(corner, "loaded")
end

local ids, params, runs = {}, {}, {}

local function position_of(corner, index)
	local row = math.floor((index - 1) / SIDE)
	return vector.offset(corner, (index - 1) % SIDE, row % SIDE, math.floor(row / SIDE))
end

local function read_runs(manip, corner, rules)
	local kinds, length, placed_count, has_connected = rules.kinds, 0, 0, false
	local function shape_as_placed(def, id, index)
		placed_count = placed_count + 1
		if placed_count == FEW_NODES then
			manip:get_param2_data(params)
		end
		local param2 = placed_count < FEW_NODES and manip:get_node_at(position_of(corner, index)).param2 or params[index]
		if node_boxes.is_connected(def) then
			has_connected = true
			return rules:shape_of(id, param2, node_boxes.joined_sides(def, position_of(corner, index)))
		end
		return rules:shape_of(id, param2, 0)
	end

	manip:get_data(ids)
	local index = 1
	while index <= VOLUME do
		local id, first = ids[index], index
		local kind = kinds[id] or rules:kind_of(id)
		index = index + 1
		if type(kind) == "table" then
			kind = shape_as_placed(kind, id, first)
		else
			while ids[index] == id do
				index = index + 1
			end
		end
		runs[length + 1], runs[length + 2], length = kind, index - first, length + 2
	end
	return has_connected
end

-- The nodes of the block at this corner, as a flat list of shapes and how many nodes in a row have each; the next call
-- reuses the list. Also says whether any shape depends on its neighbours.
function blocks.read(corner, rules)
	if not is_there(corner) then
		return { rules:kind_of(core.CONTENT_IGNORE), VOLUME }, false
	end
	local manip = VoxelManip(corner, corner)
	local has_connected = read_runs(manip, corner, rules)
	if manip.close then
		manip:close()
	else
		-- Older engines free it only through Lua's collector, which cannot see how large it is.
		collectgarbage("step", COLLECTOR_STEP)
	end
	return runs, has_connected
end

-- The shape of one node; or nil if that depends on its neighbours.
function blocks.read_node(pos, rules)
	local node = world.load_node(pos)
	local id = core.get_content_id(core.registered_nodes[node.name] and node.name or "ignore")
	local kind = rules.kinds[id] or rules:kind_of(id)
	if type(kind) ~= "table" then
		return kind
	end
	return not node_boxes.is_connected(kind) and rules:shape_of(id, node.param2, 0) or nil
end

local function block_of(coordinate)
	return math.floor(math.round(coordinate) / SIDE)
end

-- A block's hash is the engine's, of its position in blocks.
local function hash(x, y, z)
	return ((z + 32768) * 65536 + y + 32768) * 65536 + x + 32768
end

function blocks.hash_at(pos)
	return hash(block_of(pos.x), block_of(pos.y), block_of(pos.z))
end

function blocks.corner_of(block_hash)
	return vector.multiply(core.get_position_from_hash(block_hash), SIDE)
end

-- Calls visit with the hash of each block that holds a part of this box.
function blocks.each(low, high, visit)
	for z = block_of(low.z), block_of(high.z) do
		for y = block_of(low.y), block_of(high.y) do
			for x = block_of(low.x), block_of(high.x) do
				visit(hash(x, y, z))
			end
		end
	end
end

return blocks
