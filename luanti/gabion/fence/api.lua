-- The public calls for fences: gabion.fence.

local import = ...
local check = import("check")
local current = import("fence/current")
local edit = import("fence/edit")
local power = import("fence/power")
local state = import("fence/state")
local world = import("world")

import("fence/energizer")
import("fence/items")
import("fence/recipes")
import("fence/upkeep")

local api = {}
local fence = state.fence

-- Runs action(pos) on the pole whose foot is at pos; or returns false and says that there is none.
local function with_pole(pos, name, action)
	pos = check.node_position(pos, name)
	if world.load_node(pos).name ~= state.POLE then
		return false, "there is no pole at " .. core.pos_to_string(pos)
	end
	edit.add_pole(pos)
	return action(pos)
end

function api.connect(from, to, player_name)
	to = check.node_position(to, "to")
	check.optional(player_name, "string", "player_name")
	return with_pole(from, "from", function(first)
		return with_pole(to, "to", function(second)
			return world.in_english(edit.connect(first, second, player_name))
		end)
	end)
end

function api.disconnect(from, to)
	return edit.disconnect(check.node_position(from, "from"), check.node_position(to, "to"))
end

function api.set_powered(pos, powered)
	check.type(powered, "boolean", "powered")
	return with_pole(pos, "pos", function(pole)
		power.set(pole, powered)
		return true
	end)
end

function api.flip(pos)
	return with_pole(pos, "pos", function(pole)
		edit.flip_pole(pole)
		return true
	end)
end

function api.get_pole(pos)
	return fence:pole(check.node_position(pos, "pos"))
end

function api.get_cables(minp, maxp)
	minp, maxp = vector.sort(check.node_position(minp, "minp"), check.node_position(maxp or minp, "maxp"))
	local cables = fence:pieces(minp, maxp)
	for _, cable in ipairs(cables) do
		cable.bent = cable.bent ~= nil
		for _, key in ipairs({ "pos", "from", "to", "entry", "exit" }) do
			cable[key] = vector.copy(cable[key])
		end
	end
	return cables
end

local function set_broken(cable, broken, player_name)
	check.type(cable, "table", "cable")
	check.optional(player_name, "string", "player_name")
	local pos = check.node_position(cable.pos, "cable.pos")
	local from, to = check.node_position(cable.from, "cable.from"), check.node_position(cable.to, "cable.to")
	check.integer(cable.level, 1, #state.HEIGHTS, "cable.level")
	for _, piece in ipairs(fence:pieces(pos, pos)) do
		if piece.level == cable.level and vector.equals(piece.from, from) and vector.equals(piece.to, to) then
			return world.in_english(edit.set_broken(piece, broken, player_name))
		end
	end
	return false, "that cable does not pass through " .. core.pos_to_string(pos)
end

function api.break_cable(cable, player_name)
	return set_broken(cable, true, player_name)
end

function api.mend_cable(cable, player_name)
	return set_broken(cable, false, player_name)
end

function api.register_on_shock(callback)
	table.insert(current.on_shock, check.type(callback, "function", "callback"))
end

return api
