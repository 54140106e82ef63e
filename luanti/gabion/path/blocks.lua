-- Reads one map block, as the shapes of its nodes. It loads what is on disk, and creates nothing.

local import = ...
local node_boxes = import("path/node_boxes")
local world = import("world")

local blocks = { SIDE = 16 }

local SIDE, VOLUME = blocks.SIDE, blocks.SIDE ^ 3
-- What a VoxelManip of one block takes, for Lua's collector.
local MANIP_KILOBYTES = 20
local IGNORE = core.CONTENT_IGNORE

-- Where there is no block, load_area and a VoxelManip would store a blank one. This call only loads.
local function load_node(pos)
	local node = core.get_node_or_nil(pos)
	if not node and vector.equals(pos, world.clamp(pos, world.LIMIT)) then
		core.find_nodes_with_meta(pos, pos)
	end
	return node or core.get_node(pos)
end

local function is_there(corner)
	return load_node(corner).name ~= "ignore" or core.compare_block_status(corner, "loaded")
end

local ids, params, shapes = {}, {}, {}

local function position_of(corner, index)
	local row = math.floor((index - 1) / SIDE)
	return vector.offset(corner, (index - 1) % SIDE, row % SIDE, math.floor(row / SIDE))
end

local function read_shapes(manip, corner, rules)
	local kinds, has_params, has_connected = rules.kinds, false, false
	manip:get_data(ids)
	for index = 1, VOLUME do
		local id = ids[index]
		local kind = kinds[id] or rules:kind_of(id)
		if type(kind) == "table" then
			has_params = has_params or manip:get_param2_data(params)
			local joined = 0
			if node_boxes.is_connected(kind) then
				has_connected, joined = true, node_boxes.joined_sides(kind, position_of(corner, index), load_node)
			end
			kind = rules:shape_of(id, params[index], joined)
		end
		shapes[index] = kind
	end
	return has_connected
end

-- The shapes of the block at this corner, in a list that the next call reuses; and whether any is connected.
function blocks.read(corner, rules)
	if not is_there(corner) then
		local missing = rules:kind_of(IGNORE)
		for index = 1, VOLUME do
			shapes[index] = missing
		end
		return shapes, false
	end
	local manip = VoxelManip(corner, corner)
	local has_connected = read_shapes(manip, corner, rules)
	if manip.close then
		manip:close()
	else
		-- Older engines free it only through Lua's collector, which cannot see how large it is.
		collectgarbage("step", MANIP_KILOBYTES)
	end
	return shapes, has_connected
end

local function block_of(coordinate)
	return math.floor((coordinate + 0.5) / SIDE)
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
