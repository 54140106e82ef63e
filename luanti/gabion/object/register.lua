-- Registers the parent and child nodes of a layout, and what keeps placed objects whole.

local import = ...
local actions = import("object/actions")
local child = import("object/child")
local parts = import("object/parts")

local register = {}

-- Stands in for the children that autobox or an earlier bake had, until their parent replaces them.
local OLD_CHILD = "gabion:old_child"
-- How many of autobox's child names (the parent's name and a number) are known for each object, at least.
local AUTOBOX_NAMES = 128
-- Lets a part that has no box of its own be found and dug.
local HANDLE = { { -0.125, -0.125, -0.125, 0.125, 0.125, 0.125 } }

local storage = import("storage")
local may_have_form = {}

local function child_name(name, index)
	return name .. "__child" .. index
end

local function set_boxes(def, boxes)
	def.collision_box = { type = "fixed", fixed = boxes }
	def.selection_box = { type = "fixed", fixed = #boxes > 0 and boxes or HANDLE }
	-- The engine takes an empty list for a whole cube.
	if #boxes == 0 then
		def.walkable = false
	end
	return def
end

local function parent_definition(name, own, is_large)
	local def = table.copy(own)
	def.paramtype = own.paramtype or "light"
	def.is_ground_content = own.is_ground_content or false
	def.groups = def.groups or {}
	def.groups.gabion_parent = 1
	def.on_dig = actions.on_dig(own.on_dig)
	def.on_rotate = own.on_rotate ~= false and actions.on_rotate(own.on_rotate)
	def.on_construct = function(pos)
		parts.fit_children(pos, core.get_node(pos))
		return own.on_construct and own.on_construct(pos)
	end
	def.on_destruct = function(pos)
		parts.remove_children(pos, core.get_node(pos))
		return own.on_destruct and own.on_destruct(pos)
	end
	if is_large then
		def.groups.gabion_large = 1
		def.on_blast = actions.on_blast(name, own.on_blast)
		-- The client cannot know whether the children have room.
		def.node_placement_prediction = own.node_placement_prediction or ""
	end
	return def
end

-- A layout is a list of {offset, boxes}, the parent first. The name may begin with the engine's ":".
function register.object(given_name, layout, own_def, respect_nodes)
	local name = given_name:gsub("^:", "")
	local def = parent_definition(name, own_def, #layout > 1)
	core.register_node(given_name, set_boxes(table.copy(def), layout[1].boxes))

	local offsets, child_names = {}, {}
	for index = 1, #layout - 1 do
		offsets[index], child_names[index] = layout[index + 1].offset, child_name(name, index)
		core.register_node(":" .. child_names[index], set_boxes(child.definition(def), layout[index + 1].boxes))
	end
	may_have_form[name] = own_def.on_construct or own_def.after_place_node or own_def.on_receive_fields
	parts.objects[name] = parts.describe(offsets, child_names, respect_nodes ~= true)
end

core.register_node(OLD_CHILD,
	set_boxes(child.definition({ paramtype2 = "facedir", groups = { dig_immediate = 2 } }), {}))

local function alias_if_unused(name, target)
	if not core.registered_items[name] and not core.registered_aliases[name] then
		core.register_alias(name, target)
	end
end

local function alias_old_children(name, child_names)
	local key = "children " .. name
	local most = math.max(storage:get_int(key), #child_names)
	storage:set_int(key, most)
	for index = #child_names + 1, most do
		alias_if_unused(child_name(name, index), OLD_CHILD)
	end
	for index = 1, math.max(most, AUTOBOX_NAMES) do
		alias_if_unused(name .. index, child_names[index] or OLD_CHILD)
	end
end

-- A node with on_rightclick swallows clicks, so children get one only if their parent may want them.
local function pass_rightclicks(name, child_names)
	if core.registered_nodes[name].on_rightclick or may_have_form[name] then
		for _, part in ipairs(child_names) do
			core.override_item(part, { on_rightclick = child.on_rightclick })
		end
	end
end

-- By now every mod has had its chance to take a name or to override a parent.
core.register_on_mods_loaded(function()
	for name, object in pairs(parts.objects) do
		if core.registered_nodes[name] then
			alias_old_children(name, object.child_names)
			pass_rightclicks(name, object.child_names)
		end
	end
end)

-- Schematics, VoxelManips and swap_node run no callbacks, so they can leave orphans and parents without children.
local function repair(pos)
	local node = core.get_node(pos)
	if parts.objects[node.name] then
		parts.fit_children(pos, node, true)
	elseif core.get_item_group(node.name, "gabion_child") > 0 and not parts.find_parent(pos) then
		parts.release(pos)
	end
end

core.register_lbm({
	label = "Bring large objects up to date",
	name = "gabion:repair",
	nodenames = { "group:gabion_parent", "group:gabion_child" },
	run_at_every_load = true,
	action = repair,
})

core.register_abm({
	label = "Repair large objects",
	nodenames = { "group:gabion_large", "group:gabion_child" },
	interval = 5,
	chance = 1,
	catch_up = false,
	action = repair,
})

return register
