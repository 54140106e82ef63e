-- Areas that follow the map, and requests that share a budget.

local t = ...
local terrain = t.terrain

local STONE, AIR = { name = "gabion_test:stone" }, { name = "air" }

local function two_steps()
	coroutine.yield()
	coroutine.yield()
end

local function status_at(area, pos)
	return (select(2, area:find_path(pos, pos)))
end

t.test("after any edits, a live area answers as a fresh bake does", function()
	local middle, random, agent = vector.new(0, 14000, 0), PcgRandom(5), { width = 0.7, height = 0.9 }
	local low, high = vector.subtract(middle, 5), vector.add(middle, 5)
	t.generate(vector.subtract(low, 2), vector.add(high, 2))
	local live, found = gabion.bake_area(low, high, { live = true }), 0
	local edits = {
		core.set_node, core.add_node, core.swap_node, core.remove_node, core.dig_node,
		function(pos, node) core.bulk_set_node({ pos, vector.offset(pos, 1, 0, 0) }, node) end,
	}
	for _ = 1, 40 do
		for _ = 1, 30 do
			local edit, pos = edits[random:next(1, #edits)], vector.round(terrain.random_point(random, middle, 6))
			local takes_node = edit ~= core.remove_node and edit ~= core.dig_node
			edit(pos, takes_node and (terrain.CLUTTER[random:next(1, 10)] or AIR) or nil)
		end
		two_steps()
		local fresh = gabion.bake_area(low, high)
		for round = 1, 20 do
			local from, to = terrain.random_point(random, middle, 4), terrain.random_point(random, middle, 4)
			local size = round % 2 == 0 and agent or {}
			local points, status = live:find_path(from, to, size)
			t.equal(status, select(2, fresh:find_path(from, to, size)))
			if points then
				found = found + 1
				terrain.assert_clear(points, from, to, size)
			end
		end
	end
	assert(found > 200, "too few paths were checked")
end)

t.test("panes in a live area follow their neighbours, across the edges of map blocks too", function()
	local middle, random = vector.new(0, 14048, 0), PcgRandom(6)
	local low, high = vector.subtract(middle, 2), vector.add(middle, 1)
	local nodes = { { name = "gabion_test:path_pane" }, { name = "gabion_test:path_pane" }, STONE, AIR }
	t.generate(vector.subtract(low, 2), vector.add(high, 2))
	local live = gabion.bake_area(low, high, { live = true })
	for round = 1, 40 do
		-- A long list of changes in one block is dealt with otherwise than a short one.
		for _ = 1, round % 4 == 0 and 130 or 3 do
			local pos = vector.apply(middle, function(value) return value + random:next(-2, 1) end)
			core.set_node(pos, nodes[random:next(1, #nodes)])
		end
		two_steps()
		local fresh = gabion.bake_area(low, high)
		t.each_position(low, high, 1, function(pos)
			for _, arm in ipairs({ { 0.4, 0, 0 }, { -0.4, 0, 0 }, { 0, 0, 0.4 }, { 0, 0, -0.4 }, { 0.25, 0.45, 0.25 } }) do
				local point = vector.offset(pos, unpack(arm))
				t.equal(status_at(live, point), status_at(fresh, point), core.pos_to_string(point))
			end
		end)
	end
end)

t.test("a live area follows flowing water, and map that is generated later", function()
	local middle = t.plot()
	t.fill(vector.offset(middle, -2, -1, -2), vector.offset(middle, 2, 0, 2), STONE.name)
	t.fill(middle, vector.offset(middle, 1, 0, 0), "air")
	local options = { live = true, through = { "group:water" } }
	local area = gabion.bake_area(vector.subtract(middle, 3), vector.add(middle, 3), options)
	core.set_node(middle, { name = terrain.WATER })
	local beside = vector.offset(middle, 1, 0, 0)
	t.equal(status_at(area, beside), "start_blocked")
	t.wait_for("the water", function() return core.get_node(beside).name ~= "air" end)
	two_steps()
	t.equal(status_at(area, beside), "found")

	local far = vector.new(5000, 14000, 5000)
	area = gabion.bake_area(vector.subtract(far, 3), vector.add(far, 3), { live = true })
	t.equal(status_at(area, far), "start_blocked")
	t.generate(far, far)
	two_steps()
	t.equal(status_at(area, far), "found")
end)

t.test("update tells an area, live or not, of what a VoxelManip wrote", function()
	local middle = t.plot()
	local low, high = vector.subtract(middle, 7), vector.add(middle, 7)
	local areas = { gabion.bake_area(low, high, { live = true }), gabion.bake_area(low, high) }
	t.equal(status_at(areas[1], middle), "found")
	local manip = VoxelManip(middle, middle)
	manip:set_node_at(middle, STONE)
	manip:write_to_map()
	two_steps()
	t.equal(status_at(areas[2], middle), "found", "in the area that is not live")
	for _, area in ipairs(areas) do
		area:update(vector.add(middle, 9000), middle)
		t.equal(status_at(area, middle), "start_blocked")
	end
end)

t.test("requests answer as find_path does, over several steps, and a far one holds up no near one", function()
	local corner, order = vector.new(0, 15000, 0), {}
	local first, last = t.maze.build(t, corner, 60)
	local options = { width = 0.8, height = 1.9, search_distance = 60 }
	first, last = vector.offset(first, 0, 0.5, 0), vector.offset(last, 0, 0.5, 0)
	local above = vector.offset(first, 0, 6, 0)
	gabion.request_path(first, last, options, function(points)
		terrain.assert_clear(points, first, last, options)
		order[#order + 1] = "far"
	end)
	gabion.request_path(above, vector.offset(above, 5, 0, 0), options, function() order[#order + 1] = "near" end)
	gabion.request_path(above, above, options, function() order[#order + 1] = "cancelled" end):cancel()
	two_steps()
	assert(order[2] == nil, "the far search should take more than two steps")
	t.wait_for("the far path", function() return order[2] end)
	t.equal(table.concat(order, " "), "near far")
	t.equal(select(2, terrain.await(gabion.request_path, first, above, options)), "unreachable")

	core.remove_node(vector.offset(first, 0, 1.5, 0))
	two_steps()
	t.equal(#terrain.await(gabion.request_path, first, above, options), 2, "points, once the roof has a hole")
end)

t.test("a request is answered, with a path that is free, while the map changes in every step", function()
	local corner = vector.new(0, 15000, 0)
	local first, last = vector.add(corner, 1), vector.offset(corner, 59, 1, 59)
	local area, answer = gabion.bake_area(corner, vector.offset(corner, 60, 2, 60), { live = true }), nil
	area:request_path(first, last, {}, function(points) answer = { points } end)
	local random = PcgRandom(9)
	t.wait_for("the path", function()
		local pos = vector.offset(corner, 2 * random:next(0, 30), 1, 2 * random:next(0, 30))
		core.set_node(pos, terrain.CLUTTER[random:next(1, 4)])
		area:find_path(first, vector.offset(first, 2, 0, 2))
		core.set_node(pos, STONE)
		return answer
	end)
	terrain.assert_clear(assert(answer[1]), first, last)
end)
