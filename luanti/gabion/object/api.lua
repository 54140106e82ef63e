-- The public calls for large objects.

local import = ...
local actions = import("object/actions")
local box_file = import("object/box_file")
local check = import("check")
local parts = import("object/parts")
local register = import("object/register")
local world = import("world")

local api = {}

function api.register_node(name, data_filename, node_definition, respect_nodes)
	check.type(name, "string", "name")
	check.type(data_filename, "string", "data_filename")
	check.type(node_definition, "table", "node_definition")
	local layout, problem = box_file.read(check.loading_mod_path() .. "/data/" .. data_filename)
	if not layout then
		check.fail("cannot register %s: %s", name, problem)
	end
	register.object(name, layout, node_definition, respect_nodes)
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
		return false, problem
	end
	core.set_node(pos, node)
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
		return false, problem
	end
	actions.turn(parent_pos, parent, param2)
	return true
end

return api
