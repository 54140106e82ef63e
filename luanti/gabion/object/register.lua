-- Makes a registered node the parent of an object, and keeps it so while other mods override it.
--
-- A plan says how: {layout, sinks, fit, keeps_selection_box, is_adopted, skips_abm}. A layout is a list of
-- {offset, boxes}, the parent first, and `fit` gives the layout for a definition. An adopted node's mod knows nothing
-- of children.

local import = ...
local callbacks = import("object/callbacks")
local check = import("check")
local child = import("object/child")
local former = import("object/former")
local parts = import("object/parts")

local register = { is_loading = true }

core.after(0, function() register.is_loading = false end)

-- The feature came with 5.15, as did the higher limit.
local MAX_NODE_TYPES = core.features.chunksize_vector and 58982 or 32768

local override_item = core.override_item
-- By name. Each also notes what it was last applied to: the definition, the model, and whether it is walkable.
local plans = {}

-- Plain indexing would follow an alias to another node.
local function definition_of(name)
	return rawget(core.registered_nodes, name)
end

local function check_node_types(name, layout)
	-- The engine keeps one type for unknown nodes.
	local count, children, needed = 1, 0, definition_of(name) and 0 or 1
	for index = 1, #layout - 1 do
		needed = needed + (definition_of(child.name(name, index)) and 0 or 1)
	end
	for other in pairs(needed > 0 and core.registered_nodes or {}) do
		count, children = count + 1, children + (other:find("__child%d+$") and 1 or 0)
	end
	if count + needed > MAX_NODE_TYPES then
		check.fail("%s needs %d node types, but %d of this engine's %d are taken, %d of them by children",
			name, needed, count, MAX_NODE_TYPES, children)
	end
end

local function model_of(def)
	return ("%s at %s"):format(tostring(def.mesh), tostring(def.visual_scale))
end

local function describe(name, plan)
	local offsets, child_names = {}, {}
	for index = 1, #plan.layout - 1 do
		offsets[index], child_names[index] = plan.layout[index + 1].offset, child.name(name, index)
	end
	local object = parts.describe(offsets, child_names, plan.sinks)
	object.name, object.is_adopted = name, plan.is_adopted
	former.note(name, #offsets)
	return object
end

-- A fault in another mod's override should not stop the server, so the old boxes stay.
local function refit(name, plan, def)
	local ok, problem = pcall(function()
		local layout = plan.fit(def)
		check_node_types(name, layout)
		plan.layout, plan.def = layout, nil
	end)
	if not ok then
		core.log("warning", ("[gabion] %s keeps the boxes of its earlier model: %s"):format(name, problem))
	end
end

local function parent_changes(def, plan, object)
	-- With no children, now or in the world, an adopted node needs nothing but its boxes.
	if object.is_adopted and not former.had_children(object.name) then
		return {}
	end
	local changes = callbacks.missing(def, object)
	changes.groups = table.copy(def.groups or {})
	changes.groups.gabion_parent = 1
	if #object.offsets > 0 then
		changes.groups.gabion_large = not plan.skips_abm and 1 or nil
		-- The client cannot know whether the children have room.
		changes.node_placement_prediction = def.node_placement_prediction or ""
	end
	return changes
end

local function register_children(def, plan, object)
	-- The definition's own callbacks tell whether it may ever have a form.
	local takes_clicks = def.on_rightclick or def.after_place_node or def.on_receive_fields
		or callbacks.own(def, "on_construct")
	for index, name in ipairs(object.child_names) do
		local child_def = child.definition(def, not plan.keeps_selection_box, takes_clicks)
		child_def.walkable = plan.is_walkable
		parts.set_boxes(child_def, plan.layout[index + 1].boxes)
		if definition_of(name) then
			-- This keeps the fields that other mods gave it.
			override_item(name, child_def)
		else
			core.register_node(":" .. name, child_def)
		end
	end
end

-- Brings the parent and its children in line with the parent's present definition.
local function apply(name)
	local plan, def = plans[name], core.registered_nodes[name]
	if plan.fit and plan.model ~= model_of(def) and register.is_loading then
		plan.model = model_of(def)
		refit(name, plan, def)
	end
	local parent_boxes, is_new = plan.layout[1].boxes, plan.def ~= def
	if is_new then
		parts.objects[name] = describe(name, plan)
	end
	-- A parent that has no box is made unwalkable, which says nothing of its children.
	if def.walkable or not plan.is_boxless then
		plan.is_walkable = def.walkable
	end
	plan.def, plan.is_boxless = def, #parent_boxes == 0

	local changes = parent_changes(def, plan, parts.objects[name])
	if plan.is_walkable and def.walkable == plan.is_boxless then
		changes.walkable = not plan.is_boxless
	end
	if is_new then
		parts.set_boxes(changes, parent_boxes)
		changes.selection_box = not plan.keeps_selection_box and changes.selection_box or nil
	end
	override_item(name, changes)
	if register.is_loading then
		register_children(def, plan, parts.objects[name])
	end
end

-- Gives a node that is registered the boxes and children of a layout. `plan` may hold the rest of the plan.
function register.existing(name, layout, respect_nodes, plan)
	check_node_types(name, layout)
	plan = plan or {}
	plan.layout, plan.sinks = layout, respect_nodes ~= true
	local earlier = plans[name]
	if earlier and earlier.def == core.registered_nodes[name] then
		plan.is_walkable, plan.is_boxless, plan.is_adopted = earlier.is_walkable, earlier.is_boxless, earlier.is_adopted
	end
	plans[name], plan.model = plan, model_of(core.registered_nodes[name])
	apply(name)
end

-- Registers the parent too. The name may begin with the engine's ":".
function register.object(given_name, layout, own_def, respect_nodes, plan)
	local name, def = given_name:gsub("^:", ""), table.copy(own_def)
	check_node_types(name, layout)
	def.paramtype = def.paramtype or "light"
	def.is_ground_content = def.is_ground_content or false
	core.register_node(given_name, def)
	register.existing(name, layout, respect_nodes, plan)
	former.note_for_autobox(name)
end

-- After another mod may have changed a parent. One that is gone, or is now a plain node, is no object any more.
local function follow(name)
	local plan, def = plans[name], definition_of(name)
	if def and (def == plan.def or plan.is_adopted or def.groups.gabion_parent) then
		apply(name)
	else
		plans[name], parts.objects[name] = nil, nil
	end
end

function core.override_item(name, ...)
	override_item(name, ...)
	name = core.registered_aliases[name] or name
	if plans[name] then
		follow(name)
	end
end

-- A mod may also register a parent anew, or change its definition in place.
core.register_on_mods_loaded(function()
	for name in pairs(plans) do
		follow(name)
	end
	former.register_aliases()
end)

return register
