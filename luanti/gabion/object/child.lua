-- The definition of a child node: invisible, and passing all that is done to it on to its parent.

local import = ...
local actions = import("object/actions")
local parts = import("object/parts")
local world = import("world")

local child = {}

local FORM_NAME = "gabion:parent"

-- What a child shares with its parent, so that it is dug, heard and stood on alike.
local INHERITED = { "description", "paramtype2", "sounds", "diggable", "pointable", "walkable", "climbable",
	"damage_per_second", "move_resistance", "_mcl_hardness", "_mcl_blast_resistance" }
-- Groups that would make a child fall, drop off or pass for a parent.
local PARENT_GROUPS = { "attached_node", "falling_node", "gabion_parent", "gabion_large" }
-- All that a child needs if it cannot be pointed at. Others might draw the ABMs of the parent's mod to it.
local TOUCH_GROUPS = { "bouncy", "disable_descend", "disable_jump", "fall_damage_add_percent", "flammable", "slippery" }

-- A callback that runs handler(parent_def, parent_pos, parent_node, child_pos, ...). An orphan is cleared away.
local function to_parent(handler)
	return function(pos, ...)
		local parent_pos, parent = parts.find_parent(pos)
		if parent_pos then
			return handler(core.registered_nodes[parent.name], parent_pos, parent, pos, ...)
		elseif core.get_item_group(core.get_node(pos).name, "gabion_child") > 0 then
			parts.release(pos)
		end
	end
end

-- For the callbacks whose arguments begin with pos and node.
local function forward(name)
	return to_parent(function(def, parent_pos, parent, _, _, ...)
		return def[name] and def[name](parent_pos, parent, ...)
	end)
end

-- By player name, the parent whose form is open.
local open_forms = {}

-- The client opens a node's own form by itself, but only at that node.
local function show_parent_form(pos, player_name)
	local formspec = core.get_meta(pos):get_string("formspec")
	if formspec == "" or player_name == "" then
		return false
	end
	local location = ("nodemeta:%d,%d,%d;"):format(pos.x, pos.y, pos.z)
	local fields = core.get_meta(pos):to_table().fields
	formspec = formspec:gsub("%[context;", "[" .. location):gsub("%[current_name;", "[" .. location)
		:gsub("%${([^}]*)}", function(key) return core.formspec_escape(fields[key] or "") end)
	open_forms[player_name] = pos
	core.show_formspec(player_name, FORM_NAME, formspec)
	return true
end

core.register_on_player_receive_fields(function(player, form_name, fields)
	local pos = form_name == FORM_NAME and open_forms[player:get_player_name()]
	local name = pos and core.get_node(pos).name
	local receive = parts.objects[name] and core.registered_nodes[name].on_receive_fields
	if receive then
		receive(pos, "", fields, player)
	end
end)

core.register_on_leaveplayer(function(player)
	open_forms[player:get_player_name()] = nil
end)

local on_rightclick = to_parent(function(def, parent_pos, parent, _, _, clicker, itemstack, pointed_thing)
	local has_form = show_parent_form(parent_pos, world.player_name(clicker))
	if def.on_rightclick then
		return def.on_rightclick(parent_pos, parent, clicker, itemstack, pointed_thing)
	elseif not has_form and pointed_thing then
		return (core.item_place_node(itemstack, clicker, pointed_thing))
	end
end)

local CALLBACKS = {
	on_dig = forward("on_dig"),
	on_punch = forward("on_punch"),
	on_rotate = forward("on_rotate"),
	can_dig = to_parent(function(def, parent_pos, _, _, digger)
		return not def.can_dig or def.can_dig(parent_pos, digger)
	end),
	on_blast = to_parent(function(def, parent_pos, _, pos, ...)
		return actions.blast_child(def, parent_pos, pos, ...)
	end),
	on_burn = to_parent(function(def, parent_pos)
		if def.on_burn then
			return def.on_burn(parent_pos)
		end
		core.remove_node(parent_pos)
		core.check_for_falling(parent_pos)
	end),
	on_destruct = function(pos)
		local parent_pos, parent = parts.find_parent(pos)
		if parent_pos and parts.objects[parent.name].is_adopted then
			-- Its own mod may clear this place or put a node there, and must not lose the furniture by that.
			parts.fit_children_soon(parent_pos, true)
		elseif parent_pos then
			parts.disown(pos)
			core.remove_node(parent_pos)
		end
	end,
}

local on_ignite = to_parent(function(def, parent_pos, _, _, igniter)
	return def.on_ignite and def.on_ignite(parent_pos, igniter)
end)

local function groups_of(parent_groups, is_pointable)
	local groups = {}
	for group, rating in pairs(parent_groups) do
		if is_pointable and table.indexof(PARENT_GROUPS, group) < 0 or table.indexof(TOUCH_GROUPS, group) > 0 then
			groups[group] = rating
		end
	end
	return groups
end

function child.name(parent_name, index)
	return parent_name .. "__child" .. index
end

-- A node with on_rightclick swallows clicks, so a child gets one only if its parent takes them.
function child.definition(parent_def, is_pointable, takes_clicks)
	local def = table.copy(CALLBACKS)
	for _, key in ipairs(INHERITED) do
		def[key] = parent_def[key]
	end
	def.pointable = is_pointable and def.pointable
	def.on_rightclick = takes_clicks and on_rightclick or nil
	def.on_ignite = parent_def.on_ignite and on_ignite
	def.groups = groups_of(parent_def.groups, is_pointable)
	def.groups.gabion_child, def.groups.not_in_creative_inventory = 1, 1
	def.groups.gabion_large_child = parent_def.groups.gabion_large
	def.drawtype, def.paramtype, def.sunlight_propagates = "airlike", "light", true
	def.is_ground_content, def.drop = false, ""
	return def
end

return child
