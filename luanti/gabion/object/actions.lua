-- Placing, turning, digging and blasting an object as a whole. Each looks at every part before it changes one.

local import = ...
local parts = import("object/parts")
local rotation = import("rotation")
local world = import("world")

local S = core.get_translator("gabion")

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

function actions.turn(pos, node, param2)
	core.swap_node(pos, { name = node.name, param1 = node.param1, param2 = param2 })
	parts.fit_children(pos, core.get_node(pos))
end

local function next_rotation_with_room(pos, node, player_name)
	for _, param2 in ipairs(rotation.following(node)) do
		if not parts.find_obstacle(pos, { name = node.name, param2 = param2 }, player_name) then
			return param2
		end
	end
end

-- The screwdriver asks can_dig only of a node that has no on_rotate, as an adopted one may have been.
local function is_locked(pos, node, user)
	local object, can_dig = parts.objects[node.name], core.registered_nodes[node.name].can_dig
	return object and object.is_adopted and can_dig and not can_dig(pos, user)
end

-- The screwdriver's callback, around the definition's own. Sneaking skips the rotations that have no room.
function actions.on_rotate(own_callback)
	return function(pos, _, user, mode, param2)
		local node, player_name = core.get_node(pos), world.player_name(user)
		if not own_callback and is_locked(pos, node, user) then
			return false
		elseif user and user:get_player_control().sneak then
			param2 = next_rotation_with_room(pos, node, player_name) or param2
		end
		local problem = actions.turn_problem(pos, node, param2, player_name)
		if problem then
			world.tell(player_name, S("Cannot turn this: @1. Sneak to skip to a rotation that fits.", problem))
			return false
		end
		local handled
		if own_callback then
			-- It may look for room around the parent, or move it.
			parts.remove_children(pos, node)
			handled = own_callback(pos, table.copy(node), user, mode, param2)
		end
		if handled == nil then
			actions.turn(pos, node, param2)
			core.check_for_falling(pos)
		else
			parts.fit_children(pos, core.get_node(pos))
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
local function is_shielded(hit_pos, pos, node)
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

-- By the hash of a parent's position, the child whose blast it is being told of. Games have their own uses for the
-- callback's further arguments.
local hit_children = {}

function actions.blast_child(def, parent_pos, pos, ...)
	local parent = core.hash_node_position(parent_pos)
	hit_children[parent] = pos
	local drops = def.on_blast and def.on_blast(parent_pos, ...)
	hit_children[parent] = nil
	return drops
end

-- Without this callback, explosions would overwrite single parts and run no destructor.
function actions.on_blast(name, own_callback)
	-- By the hash of a parent's position, the part that a blast hit first in this step.
	local first_hits = {}
	-- A blast hits each part once, so only a second hit on the same part is another blast.
	local function is_new_blast(pos, hit_pos)
		local parent, hit = core.hash_node_position(pos), core.hash_node_position(hit_pos)
		if not next(first_hits) then
			core.after(0, function() first_hits = {} end)
		end
		first_hits[parent] = first_hits[parent] or hit
		return first_hits[parent] == hit
	end
	local function on_blast(pos, intensity, ...)
		local node, hit_pos = core.get_node(pos), hit_children[core.hash_node_position(pos)] or pos
		-- The parent may be gone by now. Another node has this callback only as a copy of its definition.
		local is_there = node.name == name or (core.registered_nodes[node.name] or {}).on_blast == on_blast
		if not is_there or is_shielded(hit_pos, pos, node) then
			return nil
		elseif own_callback then
			return is_new_blast(pos, hit_pos) and own_callback(pos, intensity, ...) or nil
		end
		return world.blast(pos, intensity, ...)
	end
	return on_blast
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
		local turn = def.place_param2 or param2 or rotation.when_placed(def.name, placer, pointed_thing)
		local problem = actions.room_problem(pos, { name = def.name, param2 = turn }, player_name)
		if problem then
			world.tell(player_name, S("Cannot place this: @1.", problem))
			return itemstack, nil
		end
	end
	return place_item(itemstack, placer, pointed_thing, param2, ...)
end

return actions
