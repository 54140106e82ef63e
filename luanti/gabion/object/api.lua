-- The public calls for large objects.

local import = ...
local actions = import("object/actions")
local box_file = import("object/box_file")
local check = import("check")
local fit = import("mesh/fit")
local parts = import("object/parts")
local register = import("object/register")
local world = import("world")

import("object/repair")

local api = {}

local FITTING_OPTIONS = { "max_boxes", "target_iou", "enclose", "spacing", "respect_nodes", "keep_selection_box" }

local function flag(options, name, default)
	return check.optional(options[name], "boolean", "options." .. name, default)
end

function api.register_node(name, data_filename, node_definition, respect_nodes, options)
	check.type(name, "string", "name")
	check.type(data_filename, "string", "data_filename")
	check.type(node_definition, "table", "node_definition")
	options = check.options_or_warn(options, { "keep_selection_box" }, "register_node")
	local layout, problem = box_file.read(check.loading_mod_path() .. "/data/" .. data_filename)
	if not layout then
		check.fail("cannot register %s: %s", name, problem)
	end
	register.object(name, layout, node_definition, respect_nodes,
		{ keeps_selection_box = flag(options, "keep_selection_box") })
end

-- What object/register needs besides the layout and respect_nodes.
local function fitting_plan(options, is_adopted)
	options = table.copy(options)
	return {
		is_adopted = is_adopted,
		keeps_selection_box = flag(options, "keep_selection_box", is_adopted),
		fit = function(def)
			return fit.layout(check.type(def.mesh, "string", "node_definition.mesh"),
				check.optional(def.visual_scale, "number", "node_definition.visual_scale", 1), options)
		end,
	}
end

function api.register_fitted_node(name, node_definition, options)
	check.type(name, "string", "name")
	check.type(node_definition, "table", "node_definition")
	check.loading_mod_path()
	options = check.options_or_warn(options, FITTING_OPTIONS, "register_fitted_node")
	local plan, respect_nodes = fitting_plan(options, false), flag(options, "respect_nodes", true)
	register.object(name, plan.fit(node_definition), node_definition, respect_nodes, plan)
end

-- Why boxes would do this node no good, or nil.
local function unsuited(def)
	if def.drawtype ~= "mesh" or not def.mesh then
		return "is not drawn as a mesh"
	elseif not def.walkable and not parts.objects[def.name] then
		return "is not walkable"
	elseif tostring(def.paramtype2):find("degrotate$") then
		return "turns by degrees, and the engine would not turn its boxes"
	end
end

function api.add_collision(name, options)
	check.type(name, "string", "name")
	options = check.options(options, FITTING_OPTIONS, "add_collision")
	for option, expected in pairs(fit.OPTIONS) do
		check.optional(options[option], expected, "options." .. option)
	end
	local plan, respect_nodes = fitting_plan(options, true), flag(options, "respect_nodes", true)
	local def = core.registered_nodes[core.registered_aliases[name] or name]
	if not register.is_loading then
		check.fail("collision can be added only while mods load")
	elseif not def then
		check.fail("there is no node %s; does your mod depend on the one that registers it?", name)
	elseif unsuited(def) then
		return false, def.name .. " " .. unsuited(def)
	end
	-- The model is another mod's, and may change under the caller. That should not keep a server from starting.
	local ok, problem = pcall(function() register.existing(def.name, plan.fit(def), respect_nodes, plan) end)
	if not ok then
		problem = def.name .. " keeps its own boxes: " .. tostring(problem):gsub("^gabion: ", "")
		core.log("warning", "[gabion] " .. problem)
	end
	return ok, problem
end

function api.get_parent(pos)
	pos = check.node_position(pos, "pos")
	local node = world.load_node(pos)
	if parts.objects[node.name] then
		return pos, node
	elseif core.get_item_group(node.name, "gabion_child") > 0 then
		return parts.find_parent(pos)
	end
end

function api.place_node(pos, node, player_name)
	pos = check.node_position(pos, "pos")
	check.optional(player_name, "string", "player_name")
	if not parts.objects[check.type(node, "table", "node").name] then
		check.fail("%s is not registered with gabion", tostring(node.name))
	end
	node = { name = node.name, param2 = check.integer(node.param2 or 0, 0, 255, "node.param2") }
	local there = world.load_node(pos)
	local problem = world.protection_problem(pos, player_name)
		or (not world.is_buildable(there) and world.describe_obstacle(pos, there))
		or actions.room_problem(pos, node, player_name)
	if problem then
		return world.in_english(false, problem)
	end
	core.set_node(pos, node)
	if parts.objects[node.name].is_adopted then
		parts.fit_children(pos, core.get_node(pos))
	end
	return true
end

function api.rotate_node(pos, param2, player_name)
	check.integer(param2, 0, 255, "param2")
	check.optional(player_name, "string", "player_name")
	local parent_pos, parent = api.get_parent(pos)
	if not parent_pos then
		return false, "there is no object at " .. core.pos_to_string(pos)
	end
	local problem = actions.turn_problem(parent_pos, parent, param2, player_name)
	if problem then
		return world.in_english(false, problem)
	end
	actions.turn(parent_pos, parent, param2)
	return true
end

return api
