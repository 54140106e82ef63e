-- Reads the map, as the shapes of its nodes. It loads what is on disk, and creates nothing.

local import = ...
local map_block = import("map_block")
local node_boxes = import("path/node_boxes")
local world = import("world")

local blocks = {}

local SIDE, VOLUME = map_block.SIDE, map_block.VOLUME
-- The kilobytes that Lua's collector is told of for each block. More frees memory sooner, and takes longer.
local COLLECTOR_STEP = 2
-- To ask for the param2 of this many nodes takes as long as to ask for the whole block's.
local FEW_NODES = 24

-- A VoxelManip would store a blank block where there is none.
local function is_there(corner)
	return world.load_node(corner).name ~= "ignore" or core.compare_block_status(corner, "loaded")
end

local ids, params, runs = {}, {}, {}

local function id_and_param2(pos)
	local node = world.load_node(pos)
	return core.get_content_id(core.registered_nodes[node.name] and node.name or "ignore"), node.param2
end

-- By definition, then by the neighbour's id, turn and side.
local joins = {}

local function is_joined(def, id, param2, side_number)
	local known, key = joins[def] or {}, (id * 4 + param2 % 4) * 6 + side_number
	if known[key] == nil then
		local other = { name = core.get_name_from_content_id(id), param2 = param2 }
		joins[def], known[key] = known, node_boxes.connects(def, other, node_boxes.SIDES[side_number])
	end
	return known[key]
end

-- The sides on which a connected node is joined, as bits. Sets in `faces` the sides that lie in another block.
-- With its `index`, the neighbours in its own block come from `ids` and `params`.
local function joined_sides(def, pos, faces, index)
	local bits = 0
	for number, side in ipairs(node_boxes.SIDES) do
		local step = side.offset
		local x, y, z = pos.x % SIDE + step.x, pos.y % SIDE + step.y, pos.z % SIDE + step.z
		local is_inside = math.min(x, y, z) >= 0 and math.max(x, y, z) < SIDE
		local id, param2
		if is_inside and index then
			local beside = index + step.x + (step.y + step.z * SIDE) * SIDE
			id, param2 = ids[beside], params[beside]
		else
			id, param2 = id_and_param2(pos + step)
		end
		faces[number] = faces[number] or not is_inside
		bits = bits + (is_joined(def, id, param2, number) and 2 ^ (number - 1) or 0)
	end
	return bits
end

local function position_of(corner, index)
	local row = math.floor((index - 1) / SIDE)
	return vector.offset(corner, (index - 1) % SIDE, row % SIDE, math.floor(row / SIDE))
end

local function read_runs(manip, corner, rules, faces)
	local kinds, length, placed_count, has_params = rules.kinds, 0, 0, false
	local function shape_as_placed(def, id, index)
		local is_connected = node_boxes.is_connected(def)
		placed_count = placed_count + 1
		if not has_params and (is_connected or placed_count >= FEW_NODES) then
			has_params = manip:get_param2_data(params)
		end
		local param2 = has_params and params[index] or manip:get_node_at(position_of(corner, index)).param2
		return rules:shape_of(id, param2, is_connected and joined_sides(def, position_of(corner, index), faces, index) or 0)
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
end

-- The nodes of the block at this corner, as a flat list of shapes and how many nodes in a row have each; the next call
-- reuses the list. If it has connected nodes, `faces` is told for each side whether they depend on the block there.
function blocks.read(corner, rules, faces)
	if not is_there(corner) then
		return { rules:kind_of(core.CONTENT_IGNORE), VOLUME }
	end
	local manip = VoxelManip(corner, corner)
	read_runs(manip, corner, rules, faces)
	if manip.close then
		manip:close()
	else
		-- Older engines free it only through Lua's collector, which cannot see how large it is.
		collectgarbage("step", COLLECTOR_STEP)
	end
	return runs
end

-- The same for one node.
function blocks.read_node(pos, rules, faces)
	local id, param2 = id_and_param2(pos)
	local kind = rules.kinds[id] or rules:kind_of(id)
	if type(kind) == "table" then
		kind = rules:shape_of(id, param2, node_boxes.is_connected(kind) and joined_sides(kind, pos, faces) or 0)
	end
	return { kind, 1 }
end

return blocks
