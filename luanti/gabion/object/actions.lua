-- Placing, turning, digging and blasting an object as a whole. Each looks at every part before it changes one.

local import = ...
local parts = import("object/parts")
local rotation = import("rotation")
local world = import("world")

local actions = {}

-- Why the children of this node cannot be placed around pos, or nil.
function actions.room_problem(pos, node, player_name)
	local place, there, protected = parts.find_obstacle(pos, node, player_name)
	if place then
		return protected and world.protection_problem(place, player_name) or world.describe_obstacle(place, there)
	end
end

-- Why the player may not change the object that stands at pos, or nil.
function actions.protection_problem(pos, node, player_name)
	for _, place in ipairs(parts.present(pos, node)) do
		local problem = world.protection_problem(place, player_name)
		if problem then
			return problem
		end
	end
end

function actions.turn_problem(pos, node, param2, player_name)
	return actions.protection_problem(pos, node, player_name)
		or actions.room_problem(pos, { name = node.name, param2 = param2 }, player_name)
end

-- Moves the children after the parent, once old_node, has been swapped for another.
local function follow_parent(pos, old_node)
	parts.remove_children(pos, old_node)
	parts.fit_children(pos, core.get_node(pos))
end

function actions.turn(pos, node, param2)
	core.swap_node(pos, { name = node.name, param1 = node.param1, param2 = param2 })
	follow_parent(pos, node)
end

local function next_rotation_with_room(pos, node, player_name)
	for _, param2 in ipairs(rotation.following(node)) do
		if not parts.find_obstacle(pos, { name = node.name, param2 = param2 }, player_name) then
			return param2
		end
	end
end

-- The screwdriver's callback, around the definition's own. Sneaking skips the rotations that have no room.
function actions.on_rotate(own_callback)
	return function(pos, _, user, mode, param2)
		local node, player_name = core.get_node(pos), world.player_name(user)
		if user and user:get_player_control().sneak then
			param2 = next_rotation_with_room(pos, node, player_name) or param2
		end
		local problem = actions.turn_problem(pos, node, param2, player_name)
		if problem then
			world.tell(player_name, "Cannot turn this: " .. problem .. ". Sneak to skip to a rotation that fits.")
			return false
		end
		local handled = own_callback and own_callback(pos, table.copy(node), user, mode, param2)
		if handled then
			follow_parent(pos, node)
		elseif handled == nil then
			actions.turn(pos, node, param2)
		end
		return handled ~= false
	end
end

function actions.on_dig(own_callback)
	return function(pos, node, digger)
		if actions.protection_problem(pos, node, world.player_name(digger)) then
			return false
		end
		return (own_callback or core.node_dig)(pos, node, digger)
	end
end

-- A blast does not say who set it off. It has passed the protection at the part that it hit, so it is stopped only
-- if that part is on open ground and another is not.
function actions.is_shielded(hit_pos, pos, node)
	if core.is_protected(hit_pos, "") then
		return false
	end
	for _, place in ipairs(parts.present(pos, node)) do
		if core.is_protected(place, "") then
			return true
		end
	end
	return false
end

-- Without this callback, explosions would overwrite single parts and run no destructor.
function actions.on_blast(name, own_callback)
	return function(pos, intensity, hit_pos)
		local node = core.get_node(pos)
		if node.name ~= name or actions.is_shielded(hit_pos or pos, pos, node) then
			return nil
		elseif own_callback then
			return own_callback(pos, intensity)
		end
		core.remove_node(pos)
		return core.get_node_drops(node, "")
	end
end

-- Every way of placing an item ends in this engine call, custom on_place callbacks included, so the check goes here.
local place_item = core.item_place_node
function core.item_place_node(itemstack, placer, pointed_thing, param2, ...)
	local def = itemstack:get_definition()
	local object = parts.objects[def.name]
	if object and #object.offsets > 0 and pointed_thing.type == "node" then
		local replaces = world.is_buildable(core.get_node(pointed_thing.under))
		local pos = replaces and pointed_thing.under or pointed_thing.above
		local player_name = world.player_name(placer)
		param2 = def.place_param2 or param2 or rotation.when_placed(def.name, placer, pointed_thing)
		local problem = actions.room_problem(pos, { name = def.name, param2 = param2 }, player_name)
		if problem then
			world.tell(player_name, "Cannot place this: " .. problem .. ".")
			return itemstack, nil
		end
	end
	return place_item(itemstack, placer, pointed_thing, param2, ...)
end

return actions
