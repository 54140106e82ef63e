-- What each node is to a path, under the options `through` and `avoid`: free, solid, or some boxes.

local import = ...
local check = import("check")
local node_boxes = import("path/node_boxes")

local rules = {}

-- A shape is one of these two, as in native/paths/obstacles.hpp, or else a key of rules.boxes.
local FREE, SOLID = 0, 1
-- The engine looks no further than the next node for boxes.
local REACH = 1.5

-- By shape, a flat list of six numbers a box.
rules.boxes = {}
local last_shape = SOLID
local shapes_by_text = { [""] = FREE, [table.concat(node_boxes.CUBE, " ")] = SOLID }

local function shape_of_boxes(boxes)
	local numbers = {}
	for _, box in ipairs(boxes) do
		for index = 1, 6 do
			numbers[#numbers + 1] = math.max(-REACH, math.min(box[index], REACH))
		end
	end
	local text = table.concat(numbers, " ")
	if not shapes_by_text[text] then
		last_shape = last_shape + 1
		shapes_by_text[text], rules.boxes[last_shape] = last_shape, numbers
	end
	return shapes_by_text[text]
end

-- The node's cube, and those of its boxes that reach out of that.
local function with_whole_node(boxes)
	local kept = { node_boxes.CUBE }
	for _, box in ipairs(boxes) do
		kept[#kept + 1] = math.max(math.max(unpack(box)), -math.min(unpack(box))) > 0.5 and box or nil
	end
	return kept
end

local Rules = {}
Rules.__index = Rules

function Rules:is_barred(name)
	return node_boxes.is_among(name, self.avoid) or self.through ~= nil and not node_boxes.is_among(name, self.through)
end

-- The shape of a node type; or its definition, if its shape depends on how it is placed. Kept in `kinds`.
function Rules:kind_of(id)
	local name = core.get_name_from_content_id(id)
	local def = name ~= "ignore" and core.registered_nodes[name]
	if def and def.walkable and not node_boxes.is_cube(def) then
		self.kinds[id] = def
	else
		self.kinds[id] = def and not def.walkable and not self:is_barred(name) and FREE or SOLID
	end
	return self.kinds[id]
end

-- The shape of a node whose kind is a definition.
function Rules:shape_of(id, param2, joined)
	local key = (id * 256 + param2) * 64 + joined
	if not self.shapes[key] then
		local def = self.kinds[id]
		local boxes = node_boxes.of(def, param2, joined)
		self.shapes[key] = shape_of_boxes(self:is_barred(def.name) and with_whole_node(boxes) or boxes)
	end
	return self.shapes[key]
end

local function read_names(value, option)
	local names = {}
	for key, name in pairs(type(value) == "string" and { value } or check.type(value, "table", option)) do
		if type(key) ~= "number" or type(name) ~= "string" then
			check.fail("%s must be a list of node names and groups", option)
		end
		names[#names + 1] = name
	end
	table.sort(names)
	return names
end

local function warn_if_no_node(through)
	for name in pairs(core.registered_nodes) do
		if node_boxes.is_among(name, through) then
			return
		end
	end
	core.log("warning", "[gabion] options.through names no node of this game: " .. table.concat(through, ", "))
end

local by_key = {}

-- The rules that these options give. Equal options give the same object, whose `key` stands for them.
function rules.of(options)
	local through = options.through ~= nil and read_names(options.through, "options.through") or nil
	local avoid = options.avoid ~= nil and read_names(options.avoid, "options.avoid") or {}
	local key = ("%s but %s"):format(through and table.concat(through, " ") or "*", table.concat(avoid, " "))
	if not by_key[key] then
		by_key[key] = setmetatable({ key = key, through = through, avoid = avoid, kinds = {}, shapes = {} }, Rules)
		if through and not core.get_current_modname() then
			warn_if_no_node(through)
		end
	end
	return by_key[key]
end

return rules
