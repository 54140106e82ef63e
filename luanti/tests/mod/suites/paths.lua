-- Flying paths, checked against the map itself.

local t = ...

local STONE, SIDE = "gabion_test:stone", 20
local CORNER = vector.new(-10, 7000, -10)
local OUTSIDE = vector.offset(CORNER, 1, 6, 1)

-- Whether the segment has a point in the box: exact, so that it misses no clipped corner.
local function meets_box(from, to, low, high)
	local enter, leave = 0, 1
	for _, axis in ipairs({ "x", "y", "z" }) do
		local run = to[axis] - from[axis]
		if run ~= 0 then
			local a, b = (low[axis] - from[axis]) / run, (high[axis] - from[axis]) / run
			enter, leave = math.max(enter, math.min(a, b)), math.min(leave, math.max(a, b))
		elseif from[axis] < low[axis] or from[axis] > high[axis] then
			return false
		end
	end
	return enter <= leave
end

local function assert_clear(points, from, to)
	assert(vector.distance(points[1], from) + vector.distance(points[#points], to) < 1e-3, "the path has other ends")
	for index = 2, #points do
		local a, b = points[index - 1], points[index]
		local low, high = vector.sort(vector.round(a), vector.round(b))
		t.each_position(vector.subtract(low, 1), vector.add(high, 1), 1, function(pos)
			local touches = core.registered_nodes[core.get_node(pos).name].walkable
				and meets_box(a, b, vector.subtract(pos, 0.5), vector.add(pos, 0.5))
			assert(not touches, "the path touches " .. core.pos_to_string(pos))
		end)
	end
end

local function length_of(points)
	local length = 0
	for index = 2, #points do
		length = length + vector.distance(points[index - 1], points[index])
	end
	return length
end

local first, last, hole

t.test("a flying path leads through a maze and the hole in its roof, and touches no walkable node", function()
	first, last = t.maze.build(t, CORNER, SIDE)
	hole = vector.offset(last, 0, 2, 0)
	t.equal(select(2, gabion.find_path(first, OUTSIDE, { search_distance = SIDE })), "unreachable")
	core.set_node(hole, { name = "gabion_test:grass" })
	local points = assert(gabion.find_path(first, OUTSIDE, { search_distance = SIDE }))
	assert_clear(points, first, OUTSIDE)
	assert(length_of(points) > 2 * vector.distance(first, hole), "the path is too short to have used the hole")
	t.say("     %d points, %.1f nodes long", #points, length_of(points))
end)

t.test("a baked area answers many queries, and sees a change once it is baked again", function()
	local area, random = gabion.bake_area(CORNER, vector.offset(CORNER, SIDE, 8, SIDE)), PcgRandom(3)
	for _ = 1, 40 do
		local cell = vector.offset(first, 2 * random:next(0, SIDE / 2 - 1) + 0.3, 0.25, 2 * random:next(0, SIDE / 2 - 1))
		assert_clear(assert(area:find_path(cell, OUTSIDE)), cell, OUTSIDE)
	end
	core.set_node(hole, { name = STONE })
	assert(area:find_path(first, OUTSIDE))
	area:rebake()
	t.equal(select(2, area:find_path(first, OUTSIDE)), "unreachable")
	t.equal(select(2, area:find_path(CORNER, first)), "start_blocked")
	t.equal(select(2, area:find_path(first, CORNER)), "goal_blocked")
	t.equal(select(2, area:find_path(first, vector.offset(first, 0, 50, 0))), "outside")
	t.equal(vector.round(area:nearest_free(vector.offset(first, 0, -1, 0))), first, "the nearest free node")
end)

t.test("a wide flyer does not take a narrow hole", function()
	local middle = t.plot()
	local area = { vector.subtract(middle, 7), vector.add(middle, 7) }
	local below, above = vector.offset(middle, 0, -4, 0), vector.offset(middle, 0, 4, 0)
	t.fill(vector.offset(middle, -7, 0, -7), vector.offset(middle, 7, 0, 7), STONE)
	core.remove_node(middle)
	t.equal(#gabion.bake_area(unpack(area)):find_path(below, above, { radius = 0.3 }), 2, "points")
	t.equal(select(2, gabion.bake_area(unpack(area)):find_path(below, above, { radius = 0.9 })), "unreachable")
end)

t.test("a goal in a floor snaps to the side that the start is on", function()
	local middle = t.plot()
	t.fill(vector.offset(middle, -7, 0, -7), vector.offset(middle, 7, 0, 7), STONE)
	core.remove_node(middle)
	local area = gabion.bake_area(vector.subtract(middle, 7), vector.add(middle, 7))
	local below, in_floor = vector.offset(middle, 0, -4, 0), vector.offset(middle, 3.5, 0.4, 3.5)
	local points = assert(area:find_path(below, in_floor, { radius = 0.9, snap = 2 }))
	t.equal(points[1], below, "the start")
	t.equal(points[#points], vector.offset(middle, 3.5, -1.5, 3.5), "the goal")
	t.equal(select(2, area:find_path(below, in_floor, { radius = 0.9, snap = 1.5 })), "unreachable")
	t.equal(select(2, gabion.find_path(below, in_floor, { snap = 1, search_distance = 3 })), "found")
end)

t.test("in open air the path is one straight line, unless it passes too near a node", function()
	local middle = t.plot()
	local from, to = vector.offset(middle, -5, 0, 0), vector.offset(middle, 5, 0.2, 0)
	core.set_node(vector.offset(middle, 0, 1, 0), { name = STONE })
	t.equal(#gabion.find_path(from, to), 2, "points")
	assert(#gabion.find_path(from, to, { radius = 1.5 }) > 2, "a wide flyer must go round")
end)

t.test("a path goes round the boxes that a large object has outside its nodes", function()
	local middle = t.plot()
	assert(gabion.place_node(middle, { name = "gabion:lookout", param2 = 1 }))
	local area, inside = gabion.bake_area(vector.subtract(middle, 7), vector.add(middle, 7)), 0
	for _, face in ipairs(t.mesh.read(t.mesh.LOOKOUT)) do
		local normal = vector.normalize(vector.cross(face[2] - face[1], face[3] - face[1]))
		-- The mirror has turned the normals inwards.
		local point = middle + t.mesh.turn((face[1] + face[3]) / 2 + normal * 0.1, 1)
		t.equal(select(2, area:find_path(point, vector.add(middle, 6))), "start_blocked")
		inside = inside + (core.get_node(point).name == "air" and 1 or 0)
	end
	assert(inside > 10, "the points should be in air nodes")
end)

t.test("an area larger than one tile is read whole, and map that is not generated blocks", function()
	local from, to = vector.new(-70, 8000, 3), vector.new(75, 8001, -2)
	t.generate(vector.subtract(from, 6), vector.add(to, 6))
	t.fill(vector.new(66, 7998, -4), vector.new(66, 8003, 5), STONE)
	local points = assert(gabion.find_path(from, to, { search_distance = 4 }))
	assert_clear(points, from, to)
	t.equal(select(2, gabion.find_path(vector.new(0, 9000, 0), vector.new(3, 9000, 0))), "start_blocked")
end)

t.test("a search at the edge of the world stays inside it", function()
	for value, status in pairs({ [30992] = "start_blocked", [-30992] = "start_blocked", [-32000] = "outside" }) do
		local edge = vector.new(value, value, value)
		t.equal(select(2, gabion.find_path(edge, edge)), status)
	end
	local far = vector.new(30900.25, -30900.5, 30900.125)
	t.generate(vector.subtract(far, 4), vector.add(far, 4))
	core.set_node(vector.round(far), { name = STONE })
	local from, to = vector.offset(far, -2, 0, 0), vector.offset(far, 2, 0, 0)
	assert_clear(assert(gabion.find_path(from, to)), from, to)
end)

t.test("bad arguments to paths raise errors", function()
	local pos = vector.new(0, 0, 0)
	t.contains(t.error_of(gabion.find_path, pos), "to must be a table")
	t.contains(t.error_of(gabion.find_path, pos, pos, { radius = -1 }), "options.radius")
	t.contains(t.error_of(gabion.find_path, pos, pos, { search_distance = 0 / 0 }), "options.search_distance")
	t.contains(t.error_of(gabion.find_path, pos, vector.new(30000, 30000, 30000)), "too large")
	t.contains(t.error_of(gabion.bake_area, pos, vector.new(0, 0, 5000)), "too large")
end)
