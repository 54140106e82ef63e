-- A maze under a roof, the same every time, with one way between any two of its cells.

local maze = {}

local STEPS = { { 2, 0 }, { -2, 0 }, { 0, 2 }, { 0, -2 } }

-- The set of open columns, as "x z", for a maze whose cells are at odd coordinates below side.
local function carve(side)
	local random, open, trail = PcgRandom(side), { ["1 1"] = true }, { { 1, 1 } }
	while #trail > 0 do
		local x, z = unpack(trail[#trail])
		local choices = {}
		for _, step in ipairs(STEPS) do
			local next_x, next_z = x + step[1], z + step[2]
			local inside = math.min(next_x, next_z) > 0 and math.max(next_x, next_z) < side
			choices[#choices + 1] = inside and not open[next_x .. " " .. next_z] and { next_x, next_z } or nil
		end
		local choice = #choices > 0 and choices[random:next(1, #choices)]
		if choice then
			open[choice[1] .. " " .. choice[2]] = true
			open[(x + choice[1]) / 2 .. " " .. (z + choice[2]) / 2] = true
			trail[#trail + 1] = choice
		else
			trail[#trail] = nil
		end
	end
	return open
end

-- Builds from corner: a floor, corridors two nodes high, and a roof. Returns the first and last cells.
function maze.build(t, corner, side)
	local open, far = carve(side), vector.offset(corner, side, 3, side)
	t.generate(vector.subtract(corner, 20), vector.add(far, 20))
	t.each_position(corner, far, 1, function(pos)
		local at = pos - corner
		local is_open = at.y > 0 and at.y < 3 and open[at.x .. " " .. at.z]
		core.set_node(pos, { name = is_open and "air" or "gabion_test:stone" })
	end)
	return vector.add(corner, 1), vector.offset(corner, side - 1, 1, side - 1)
end

return maze
