-- Which poles are sources of power: those that a mod has powered, and those beside an energizer that is on.
--
-- The fence has one flag for both. So a pole that has it only for an energizer is marked in its metadata.

local import = ...
local state = import("fence/state")
local world = import("world")

local power = { ENERGIZER_ON = "gabion:energizer_on" }

local fence = state.fence
local MARK = "gabion_energized"

-- From an energizer to the feet of the poles that it feeds.
local OFFSETS = {
	vector.new(1, 0, 0), vector.new(-1, 0, 0), vector.new(0, 0, 1), vector.new(0, 0, -1), vector.new(0, 1, 0),
}

local function is_marked(pole)
	return core.get_meta(pole):contains(MARK)
end

local function has_energizer(pole)
	for _, offset in ipairs(OFFSETS) do
		if world.load_node(vector.subtract(pole, offset)).name == power.ENERGIZER_ON then
			return true
		end
	end
	return false
end

-- Says whether a mod powers this pole, whose map block is loaded.
function power.set(pole, by_mod)
	local by_energizer = not by_mod and has_energizer(pole)
	if is_marked(pole) ~= by_energizer then
		core.get_meta(pole):set_string(MARK, by_energizer and "1" or "")
	end
	if fence:pole(pole).powered ~= (by_mod or by_energizer) then
		fence:set_powered(pole, by_mod or by_energizer)
		state.changed()
	end
end

-- After an energizer beside the pole may have changed.
function power.update(pole)
	power.set(pole, fence:pole(pole).powered and not is_marked(pole))
end

-- A VoxelManip may have taken the pole's energizer away with no callback.
function power.repair(pole)
	if fence:pole(pole) and is_marked(pole) then
		power.update(pole)
	end
end

-- The poles that an energizer at pos feeds.
function power.poles_beside(pos)
	local poles = {}
	for _, offset in ipairs(OFFSETS) do
		local pole = vector.add(pos, offset)
		poles[#poles + 1] = fence:pole(pole) and world.load_node(pole).name == state.POLE and pole or nil
	end
	return poles
end

return power
