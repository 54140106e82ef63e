-- The boxes that the engine collides with for a node, as its transformNodeBox and nodeboxConnects give them.

local import = ...
local rotation = import("rotation")

local node_boxes = {}

node_boxes.CUBE = { -0.5, -0.5, -0.5, 0.5, 0.5, 0.5 }

-- The engine's order, which gives each its bit. `facing` is the side that a neighbour there turns to the node.
local SIDES = {
	{ name = "top", offset = vector.new(0, 1, 0), facing = "bottom" },
	{ name = "bottom", offset = vector.new(0, -1, 0), facing = "top" },
	{ name = "front", offset = vector.new(0, 0, -1), facing = "back" },
	{ name = "left", offset = vector.new(-1, 0, 0), facing = "right" },
	{ name = "back", offset = vector.new(0, 0, 1), facing = "front" },
	{ name = "right", offset = vector.new(1, 0, 0), facing = "left" },
}
node_boxes.SIDES = SIDES
local SIDE_AFTER_TURN = { back = "left", left = "front", front = "right", right = "back" }
local TURNS_ITS_SIDES = { facedir = true, colorfacedir = true, ["4dir"] = true, color4dir = true }

local WALL_DEFAULTS = {
	wall_top = { -0.5, 7 / 16, -0.5, 0.5, 0.5, 0.5 },
	wall_bottom = { -0.5, -0.5, -0.5, 0.5, -7 / 16, 0.5 },
	wall_side = { -0.5, -0.5, -0.5, -7 / 16, 0.5, 0.5 },
}
-- For each wallmounted direction: which box it takes, and the facedir that turns it.
local WALLS = {
	[0] = { "wall_top", 0 }, { "wall_bottom", 0 }, { "wall_side", 2 }, { "wall_side", 0 },
	{ "wall_side", 1 }, { "wall_side", 3 }, { "wall_top", 3 }, { "wall_bottom", 1 },
}

-- Whether the node is one of these names and groups.
function node_boxes.is_among(name, patterns)
	for _, pattern in ipairs(patterns) do
		local group = pattern:match("^group:(.*)")
		if group and core.get_item_group(name, group) ~= 0 or name == (core.registered_aliases[pattern] or pattern) then
			return true
		end
	end
	return false
end

local function as_list(boxes)
	return type(boxes) ~= "table" and {} or #boxes == 6 and tonumber(boxes[1]) and { boxes } or boxes
end

-- A collision box counts only if it has fixed boxes.
local function shape_of(def)
	local own = def.collision_box
	if type(own) == "table" and #as_list(own.fixed) > 0 then
		return own
	end
	return type(def.node_box) == "table" and def.node_box or {}
end

function node_boxes.is_connected(def)
	return def.drawtype == "nodebox" and type(def.node_box) == "table" and def.node_box.type == "connected"
end

-- Whether a connected node joins another node on that side.
function node_boxes.connects(def, other, side)
	local other_def = core.registered_nodes[other.name]
	if not (other_def and node_boxes.is_among(other.name, def.connects_to or {})) then
		return false
	elseif node_boxes.is_connected(other_def) then
		return node_boxes.is_among(def.name, other_def.connects_to or {})
	elseif #(other_def.connect_sides or {}) == 0 then
		return true
	end
	local facing = side.facing
	for _ = 1, TURNS_ITS_SIDES[other_def.paramtype2] and other.param2 % 4 or 0 do
		facing = SIDE_AFTER_TURN[facing] or facing
	end
	return table.indexof(other_def.connect_sides, facing) > 0
end

local function connected_boxes(shape, joined)
	local boxes = table.copy(as_list(shape.fixed))
	for index, side in ipairs(SIDES) do
		local is_joined = math.floor(joined / 2 ^ (index - 1)) % 2 == 1
		table.insert_all(boxes, as_list(shape[(is_joined and "connect_" or "disconnected_") .. side.name]))
	end
	table.insert_all(boxes, as_list(joined == 0 and shape.disconnected))
	table.insert_all(boxes, as_list(joined < 4 and shape.disconnected_sides))
	return boxes
end

local function level_of(def, param2)
	if def.liquidtype == "source" then
		return 8
	elseif def.liquidtype == "flowing" or def.paramtype2 == "flowingliquid" then
		return param2 % 8
	elseif def.paramtype2 == "leveled" and param2 % 128 > 0 then
		return param2 % 128
	end
	return math.min(def.leveled or 0, def.leveled_max or 127)
end

local function turned(box, facedir, top)
	-- The engine takes what is no box for a small one, and what is no number for 0.
	box = type(box) == "table" and box or { -0.1, -0.1, -0.1, 0.1, 0.1, 0.1 }
	local function corner(first)
		return vector.new(tonumber(box[first]) or 0, tonumber(box[first + 1]) or 0, tonumber(box[first + 2]) or 0)
	end
	local last = corner(4)
	last.y = top or last.y
	local low, high = vector.sort(rotation.apply(facedir, corner(1)), rotation.apply(facedir, last))
	return { low.x, low.y, low.z, high.x, high.y, high.z }
end

-- Whether its boxes are a whole cube, however it is placed.
function node_boxes.is_cube(def)
	return table.indexof({ "fixed", "leveled", "wallmounted", "connected" }, shape_of(def).type) < 0
end

-- A list of boxes, for a walkable node that is no cube. `joined` has a bit for each side that connects.
function node_boxes.of(def, param2, joined)
	local shape = shape_of(def)
	if shape.type == "wallmounted" then
		local key, facedir = unpack(WALLS[(def.paramtype2 or ""):find("wallmounted") and param2 % 8 or 0])
		return { turned(shape[key] or WALL_DEFAULTS[key], facedir) }
	end
	local is_connected = shape.type == "connected"
	local boxes, facedir = {}, is_connected and 0 or rotation.facedir_of({ name = def.name, param2 = param2 })
	for index, box in ipairs(is_connected and connected_boxes(shape, joined) or as_list(shape.fixed)) do
		boxes[index] = turned(box, facedir, shape.type == "leveled" and level_of(def, param2) / 64 - 0.5)
	end
	return boxes
end

return node_boxes
