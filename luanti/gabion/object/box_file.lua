-- A .box file, Gabion's or Boxgen's, as a layout: a list of {offset, boxes}, the parent first.

local import = ...
local world = import("world")

local box_file = {}

-- The engine misses collisions with anything further from its node. Boxgen writes up to 1.55.
local REACH = 1.45
local MAX_NODES = 4096
local MAX_OFFSET = 1024

local function is_within(value, limit)
	return type(value) == "number" and math.abs(value) <= limit
end

-- Orders the corners and trims the box to the node's reach. Returns nil if nothing is left.
local function read_box(corners, where)
	local box = {}
	for low = 1, 3 do
		local a, b = corners[low], corners[low + 3]
		if not (is_within(a, MAX_OFFSET) and is_within(b, MAX_OFFSET)) then
			error(where .. " has a box that is not six numbers", 0)
		end
		box[low], box[low + 3] = math.max(math.min(a, b), -REACH), math.min(math.max(a, b), REACH)
	end
	return box[1] <= box[4] and box[2] <= box[5] and box[3] <= box[6] and box or nil
end

local function read_node(node, where)
	if type(node) ~= "table" or type(node.position) ~= "table" or type(node.boxTable) ~= "table" then
		error(where .. " lacks its position or boxTable", 0)
	end
	local offset, boxes = vector.new(0, 0, 0), {}
	for _, axis in ipairs({ "x", "y", "z" }) do
		local value = node.position[axis]
		if not is_within(value, MAX_OFFSET) or value % 1 ~= 0 then
			error(("%s is not at whole coordinates within %d of the parent"):format(where, MAX_OFFSET), 0)
		end
		offset[axis] = value
	end
	for _, corners in ipairs(node.boxTable) do
		boxes[#boxes + 1] = read_box(type(corners) == "table" and corners or {}, where)
	end
	return { offset = offset, boxes = boxes }
end

local function parse(text)
	local data, problem = core.deserialize((text:gsub("^\239\187\191", "")), true)
	if type(data) ~= "table" or type(data.nodes) ~= "table" then
		error("not a .box file" .. (problem and ": " .. tostring(problem) or ""), 0)
	elseif data.numNodes ~= #data.nodes or #data.nodes < 1 or #data.nodes > MAX_NODES then
		error(("numNodes must be the number of nodes, from 1 to %d"):format(MAX_NODES), 0)
	end
	local layout, taken = {}, {}
	for index, node in ipairs(data.nodes) do
		layout[index] = read_node(node, "node " .. index)
		local place = core.hash_node_position(layout[index].offset)
		if taken[place] then
			error(("nodes %d and %d share a position"):format(taken[place], index), 0)
		end
		taken[place] = index
	end
	if not vector.equals(layout[1].offset, vector.new(0, 0, 0)) then
		error("the first node is not at the origin", 0)
	end
	return layout
end

-- Returns the layout, or nil and a message.
function box_file.parse(text)
	local ok, result = pcall(parse, text)
	return ok and result or nil, not ok and result or nil
end

-- The same for a file, which the message names.
function box_file.read(path)
	local text, problem = world.read_file(path)
	if not text then
		return nil, problem
	end
	local layout, fault = box_file.parse(text)
	return layout, fault and path .. ": " .. fault
end

function box_file.format(layout)
	local lines = { ("return {version = 1, numNodes = %d, nodes = {"):format(#layout) }
	for _, part in ipairs(layout) do
		local at = part.offset
		lines[#lines + 1] = ("  {position = {x = %d, y = %d, z = %d}, boxTable = {"):format(at.x, at.y, at.z)
		for _, box in ipairs(part.boxes) do
			lines[#lines + 1] = ("    {%.5f, %.5f, %.5f, %.5f, %.5f, %.5f},"):format(unpack(box))
		end
		lines[#lines + 1] = "  }},"
	end
	return table.concat(lines, "\n") .. "\n}}\n"
end

return box_file
