-- Keeps an object's child nodes in step with its parent.
--
-- The parent's metadata lists the offsets that its children were placed at, and each child's names its parent. The
-- keys are autobox's, so an object from autobox or from an earlier bake is simply one whose list is out of date.

local import = ...
local rotation = import("rotation")
local world = import("world")

local parts = {}

-- By parent name: {name, offsets, child_names, sinks, is_adopted, record, taken}.
parts.objects = {}

local CHILDREN_KEY, PARENT_KEY, DISPLACED_KEY = "child_nodes", "parent_pos", "gabion_displaced"
parts.CHILDREN_KEY = CHILDREN_KEY

-- Lets a part that has no box of its own be found and dug.
local HANDLE = { { -0.125, -0.125, -0.125, 0.125, 0.125, 0.125 } }

-- Gives the definition of a part its boxes, and returns it.
function parts.set_boxes(def, boxes)
	def.collision_box = { type = "fixed", fixed = table.copy(boxes) }
	def.selection_box = { type = "fixed", fixed = table.copy(#boxes > 0 and boxes or HANDLE) }
	-- The engine takes an empty list for a whole cube.
	if #boxes == 0 then
		def.walkable = false
	end
	return def
end

local function read_table(pos, key)
	local text = core.get_meta(pos):get_string(key)
	local value = text ~= "" and core.deserialize(text, true)
	return type(value) == "table" and value or nil
end

local function write_private(pos, key, text)
	local meta = core.get_meta(pos)
	meta:set_string(key, text)
	if text ~= "" then
		meta:mark_as_private(key)
	end
end

local function format_position(pos)
	return ("{x=%d,y=%d,z=%d}"):format(pos.x, pos.y, pos.z)
end

function parts.describe(offsets, child_names, sinks)
	local entries, taken = {}, {}
	for index, offset in ipairs(offsets) do
		entries[index], taken[core.hash_node_position(offset)] = format_position(offset), true
	end
	local record = #entries > 0 and "return {" .. table.concat(entries, ",") .. "}" or ""
	return { offsets = offsets, child_names = child_names, sinks = sinks, record = record, taken = taken }
end

-- Mods copy definitions, so a parent's callbacks may run for a node that is no object.
local CHILDLESS = parts.describe({}, {}, false)

local function object_of(node)
	return parts.objects[node.name] or CHILDLESS
end

local function append_places(places, pos, node, offsets)
	local facedir = rotation.facedir_of(node)
	for _, offset in ipairs(offsets) do
		places[#places + 1] = vector.add(pos, rotation.apply(facedir, offset))
	end
	return places
end

-- Where the children of this parent belong, in order.
local function places_of(pos, node)
	return append_places({}, pos, node, object_of(node).offsets)
end

local function is_up_to_date(pos, node)
	return core.get_meta(pos):get_string(CHILDREN_KEY) == object_of(node).record
end

-- The offsets that its children were put at, unless those are the present ones.
local function stale_offsets(pos, node)
	return not is_up_to_date(pos, node) and read_table(pos, CHILDREN_KEY) or {}
end

local function is_child(node)
	return core.get_item_group(node.name, "gabion_child") > 0
end

local function is_child_of(pos, parent_pos)
	local node = world.load_node(pos)
	local named = (is_child(node) or not core.registered_nodes[node.name]) and read_table(pos, PARENT_KEY)
	return named and vector.equals(named, parent_pos)
end

-- The position and node of the parent that owns the child at pos; nil if the child is an orphan.
function parts.find_parent(pos)
	local parent_pos = read_table(pos, PARENT_KEY)
	local parent = parent_pos and world.load_node(parent_pos)
	if not (parent and parts.objects[parent.name]) then
		return nil
	end
	local offset = rotation.undo(rotation.facedir_of(parent), vector.subtract(pos, parent_pos))
	local is_owned = object_of(parent).taken[core.hash_node_position(offset)]
	for _, recorded in ipairs(stale_offsets(parent_pos, parent)) do
		is_owned = is_owned or vector.equals(recorded, offset)
	end
	if is_owned then
		return vector.copy(parent_pos), parent
	end
end

-- Cuts a child loose, so that removing it does not take the parent along.
function parts.disown(pos)
	core.get_meta(pos):set_string(PARENT_KEY, "")
end

-- Removes one child, and puts back the ground that it had sunk into.
function parts.release(pos)
	local displaced = read_table(pos, DISPLACED_KEY)
	parts.disown(pos)
	core.set_node(pos, displaced and core.registered_nodes[displaced.name] and displaced or { name = "air" })
end

local function is_free(pos, node)
	return world.is_buildable(node) or (is_child(node) and not parts.find_parent(pos))
end

-- Plain ground is what can be put back as it was: not a chest, half a door or another object.
local function is_plain_ground(pos, node)
	local def = core.registered_nodes[node.name]
	if node.name == "ignore" or not def or not def.diggable or def.on_destruct or def.after_dig_node then
		return false
	end
	local meta = core.get_meta(pos):to_table()
	return not (next(meta.fields) or next(meta.inventory))
end

-- Another mod's furniture did not use to crush the flowers beside it, so an adopted object puts those back too.
local function claim(pos, child, parent_pos, object)
	if is_child(core.get_node(pos)) then
		parts.release(pos)
	end
	local displaced = core.get_node(pos)
	core.set_node(pos, child)
	write_private(pos, PARENT_KEY, "return " .. format_position(parent_pos))
	if not world.is_buildable(displaced) or (object.is_adopted and displaced.name ~= "air") then
		write_private(pos, DISPLACED_KEY, core.serialize({ name = displaced.name, param2 = displaced.param2 }))
	end
end

-- The places of an adopted object as it stands, by hash. Its mod may have put nodes of its own there, such as the upper
-- half of a door, and those do not keep it from turning.
local function accepted_places(pos, name)
	local standing, accepted = core.get_node(pos), {}
	if standing.name == name and object_of(standing).is_adopted then
		for _, place in ipairs(places_of(pos, standing)) do
			accepted[core.hash_node_position(place)] = true
		end
	end
	return accepted
end

-- What keeps the children of this parent from their places: a position, its node, and whether it is protected.
-- Protection is not asked about if player_name is nil.
function parts.find_obstacle(pos, node, player_name)
	local sinks, accepted = object_of(node).sinks, accepted_places(pos, node.name)
	for _, place in ipairs(places_of(pos, node)) do
		local there = world.load_node(place)
		if player_name and core.is_protected(place, player_name) then
			return place, there, true
		elseif not (is_child_of(place, pos) or is_free(place, there) or (sinks and is_plain_ground(place, there))
			or accepted[core.hash_node_position(place)])
		then
			return place, there, false
		end
	end
end

-- The positions of the parent and of the children that are there.
function parts.present(pos, node)
	local found, seen = { pos }, {}
	for _, place in ipairs(append_places(places_of(pos, node), pos, node, stale_offsets(pos, node))) do
		local hash = core.hash_node_position(place)
		if not seen[hash] and is_child_of(place, pos) then
			found[#found + 1], seen[hash] = place, true
		end
	end
	return found
end

function parts.remove_children(pos, node)
	local present = parts.present(pos, node)
	for index = 2, #present do
		parts.release(present[index])
	end
end

-- For a parent that was old_node until it was swapped. The children stay if it has the same places as before.
function parts.remove_misplaced_children(pos, old_node)
	local node = core.get_node(pos)
	local has_turned = rotation.facedir_of(node) ~= rotation.facedir_of(old_node)
	if has_turned or object_of(node).record ~= object_of(old_node).record then
		parts.remove_children(pos, old_node)
		write_private(pos, CHILDREN_KEY, "")
	end
end

-- Gives a parent the children of its present bake and rotation, wherever their places can be had.
-- When nobody asked for it (unattended), the object does not sink into protected ground.
function parts.fit_children(pos, node, unattended)
	local object = object_of(node)
	if not is_up_to_date(pos, node) then
		parts.remove_children(pos, node)
		write_private(pos, CHILDREN_KEY, object.record)
	end
	for index, place in ipairs(places_of(pos, node)) do
		local child, there = { name = object.child_names[index], param2 = node.param2 }, world.load_node(place)
		if is_child_of(place, pos) then
			if there.name ~= child.name or there.param2 ~= child.param2 then
				core.swap_node(place, child)
			end
		elseif is_free(place, there)
			or (object.sinks and is_plain_ground(place, there) and not (unattended and core.is_protected(place, "")))
		then
			claim(place, child, pos, object)
		end
	end
end

-- The same in the next step. Until then, the mod that placed or swapped the parent finds the places around it free.
function parts.fit_children_soon(pos, unattended)
	pos = vector.copy(pos)
	core.after(0, function()
		local node = core.get_node(pos)
		if parts.objects[node.name] then
			parts.fit_children(pos, node, unattended)
		end
	end)
end

return parts
