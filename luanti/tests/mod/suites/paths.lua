-- Flying paths, checked against the map itself.

local t = ...

local STONE, SIDE = "gabion_test:stone", 20
local CORNER = vector.new(-10, 7000, -10)
local OUTSIDE = vector.offset(CORNER, 1, 6, 1)

local assert_clear, length_of = t.terrain.assert_clear, t.terrain.length_of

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
	assert(vector.distance(points[#points], vector.offset(middle, 3.5, -1.4, 3.5)) < 0.001, "it should touch the floor")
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

-- How many map blocks a call reads.
local function blocks_read(call, ...)
	local get_voxel_manip, count = VoxelManip, 0
	rawset(_G, "VoxelManip", function(...)
		count = count + 1
		return get_voxel_manip(...)
	end)
	local _, status = call(...)
	rawset(_G, "VoxelManip", get_voxel_manip)
	return count, status
end

t.test("a blocked end is noticed from its own map block, and a short way round from those near it", function()
	local middle, options = vector.new(8, 12008, 8), { search_distance = 100 }
	t.generate(vector.subtract(middle, 40), vector.add(middle, 40))
	core.set_node(middle, { name = STONE })
	local west, east = vector.offset(middle, -3, 0, 0), vector.offset(middle, 3, 0, 0)
	local cases = { start_blocked = { middle, east }, goal_blocked = { west, middle }, found = { west, east } }
	for status, ends in pairs(cases) do
		t.equal(table.concat({ blocks_read(gabion.find_path, ends[1], ends[2], options) }, " "), "1 " .. status)
	end
end)

t.test("with partial, a path leads towards a goal that is far, shut in or blocked", function()
	local from = vector.new(-70, 8000, 3)
	local points, status = gabion.find_path(from, vector.new(30000, 8000, 3), { partial = true })
	t.equal(status, "partial")
	assert_clear(points, from, points[#points])
	assert(points[#points].x > from.x + 60, "it should go a good way")

	local middle = t.plot()
	from = vector.offset(middle, -6, 0, 0)
	t.fill(vector.subtract(middle, 2), vector.add(middle, 2), STONE)
	local shut_in = vector.offset(middle, 1, 0, 0)
	core.remove_node(shut_in)
	local area = gabion.bake_area(vector.subtract(middle, 7), vector.add(middle, 7))
	for _, goal in ipairs({ shut_in, vector.offset(middle, 2, 0, 0) }) do
		points, status = area:find_path(from, goal, { partial = true })
		t.equal(status, "partial")
		assert_clear(points, from, points[#points])
		assert(vector.distance(points[#points], vector.offset(middle, 2.5, 0, 0)) < 0.01, "it should end at the wall")
	end
	points, status = area:find_path(from, vector.offset(middle, 500, 0, 0), { partial = true })
	t.equal(status .. " " .. math.floor(points[#points].x - middle.x), "partial 7")
	t.equal(select(2, area:find_path(from, vector.offset(middle, 5, 0, 0), { partial = true })), "found")
	t.equal(select(2, area:find_path(from, vector.offset(middle, 2, 0, 0), { partial = true, snap = 1 })), "found")
end)

t.test("a point's path may start and end on the floor", function()
	local middle = t.plot()
	t.fill(vector.offset(middle, -6, -1, -6), vector.offset(middle, 6, -1, 6), STONE)
	local from, to = vector.offset(middle, -4, -0.5, 0), vector.offset(middle, 4, -0.499, 0)
	t.equal(#gabion.find_path(from, to), 2, "points")
	core.set_node(middle, { name = STONE })
	local points = assert(gabion.find_path(from, to))
	assert(#points > 2 and points[1] == from and points[#points] == to, "it should go round, between the ends as given")
	t.equal(select(2, gabion.find_path(vector.offset(from, 0, -0.01, 0), to)), "start_blocked")
	t.equal(select(2, gabion.find_path(vector.offset(from, 0.5, -0.5, 0.5), to)), "start_blocked", "between nodes")
	local above = vector.offset(from, 0, 2.1, 0)
	t.equal(select(2, gabion.find_path(above, above, { radius = 0.3, search_distance = 0 })), "start_blocked", "a ball")
end)

t.test("a box that reaches in from a map block that the query has not read yet blocks too", function()
	local door = vector.new(15, 12015, 24)
	t.fill(vector.offset(door, -14, -14, 0), vector.offset(door, 14, 14, 0), STONE)
	core.set_node(door, { name = t.terrain.DOOR })
	core.remove_node(vector.offset(door, 0, 1, 0))
	local from, to = vector.offset(door, 0, 5, -6), vector.offset(door, 0, 5, 6)
	t.equal(select(2, gabion.find_path(from, to, { search_distance = 8 })), "unreachable")
	local points = t.terrain.await(gabion.request_path, from, to, { search_distance = 8 })
	assert_clear(points or { from }, from, points and to or from)
end)

local KEPT, NOWHERE = vector.new(200, 13000, 200), vector.new(-3000, 13000, 0)

t.test("no query makes a map block", function()
	t.generate(KEPT, KEPT)
	core.set_node(KEPT, { name = STONE })
	local far = vector.add(NOWHERE, 20)
	gabion.find_path(NOWHERE, far, { snap = 3 })
	gabion.bake_area(NOWHERE, far):nearest_free(far)
	t.terrain.await(gabion.request_path, NOWHERE, far, { snap = 3, partial = true })
	t.each_position(vector.subtract(NOWHERE, 32), vector.add(far, 32), 16, function(pos)
		t.equal(core.compare_block_status(pos, "loaded"), false, "a block at " .. core.pos_to_string(pos))
	end)
end)

t.test_after_restart("a query loads the map from disk", function()
	t.equal(core.get_node_or_nil(KEPT), nil)
	local from, to = vector.offset(KEPT, -2, 0, 0), vector.offset(KEPT, 2, 0, 0)
	local points = assert(gabion.find_path(from, to))
	assert(#points > 2, "it should go round the stone")
	assert_clear(points, from, to)
end)

t.test("an unknown option is named: once in a warning by the older calls, and in an error by the others", function()
	local pos, wrong = t.plot(), { raduis = 1 }
	local area = gabion.bake_area(pos, pos)
	for name, call in pairs({
		["gabion.find_path"] = function() assert(gabion.find_path(pos, pos, wrong)) end,
		["gabion.bake_area"] = function() gabion.bake_area(pos, pos, wrong) end,
		["area:find_path"] = function() assert(area:find_path(pos, pos, wrong)) end,
		["area:nearest_free"] = function() assert(area:nearest_free(pos, wrong)) end,
	}) do
		t.contains(t.warnings_of(call)[1], name .. ' has no option "raduis"')
		t.equal(#t.warnings_of(call), 0, "warnings the second time")
	end
	t.contains(t.warnings_of(gabion.find_path, pos, pos, { through = "group:watr" })[1], "names no node")
	t.contains(t.error_of(gabion.request_path, pos, pos, wrong, print), 'has no option "raduis"')
	t.contains(t.error_of(area.request_path, area, pos, pos, wrong, print), 'has no option "raduis"')
	t.contains(t.error_of(gabion.new_follower, nil, wrong), 'has no option "raduis"')
end)

t.test("bad arguments to paths raise errors", function()
	local pos = vector.new(0, 0, 0)
	t.contains(t.error_of(gabion.find_path, pos), "to must be a table")
	t.contains(t.error_of(gabion.find_path, pos, pos, { radius = -1 }), "options.radius")
	t.contains(t.error_of(gabion.find_path, pos, pos, { search_distance = 0 / 0 }), "options.search_distance")
	t.contains(t.error_of(gabion.find_path, pos, vector.new(30000, 30000, 30000)), "too large")
	t.contains(t.error_of(gabion.bake_area, pos, vector.new(0, 0, 5000)), "too large")
	t.contains(t.error_of(gabion.find_path, pos, pos, { width = 17 }), "options.width")
	t.contains(t.error_of(gabion.find_path, pos, pos, { avoid = { lava = true } }), "options.avoid must be a list")
	t.contains(t.error_of(gabion.request_path, pos, pos, {}), "callback must be a function")
	t.contains(t.error_of(gabion.new_follower, {}), "object must be an entity")
end)
