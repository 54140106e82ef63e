-- Paths among real boxes, for agents with a size: against the engine's own collisions, and against brute force.

local t = ...
local terrain = t.terrain

local STONE = "gabion_test:stone"

local function register(name, def)
	def.drawtype = def.drawtype or "nodebox"
	core.register_node("gabion_test:path_" .. name, def)
	return "gabion_test:path_" .. name
end

local BAR, KNOB = { -0.4, -0.3, -0.1, 0.2, 0.1, 0.45 }, { -0.1, -0.1, -0.1, 0.1, 0.1, 0.1 }
local PANE = register("pane", {
	groups = { path_pane = 1 },
	connects_to = { "group:path_pane", STONE, "gabion_test:path_socket" },
	node_box = {
		type = "connected",
		fixed = { -1 / 32, -0.5, -1 / 32, 1 / 32, 0.5, 1 / 32 },
		connect_front = { -1 / 32, -0.5, -0.5, 1 / 32, 0.5, 0 },
		connect_back = { -1 / 32, -0.5, 0, 1 / 32, 0.5, 0.5 },
		connect_left = { -0.5, -0.5, -1 / 32, 0, 0.5, 1 / 32 },
		connect_right = { { 0, -0.5, -1 / 32, 0.5, 0.5, 1 / 32 } },
		connect_top = { -0.3, 0.4, -0.3, 0.3, 0.5, 0.3 },
		disconnected_bottom = { -0.2, -0.5, -0.2, 0.2, -0.4, 0.2 },
		disconnected_sides = { -0.25, -0.1, -0.25, 0.25, 0.1, 0.25 },
	},
})
local SOCKET = register("socket", {
	paramtype2 = "facedir",
	connect_sides = { "left", "top" },
	node_box = { type = "fixed", fixed = KNOB },
})
-- Each with the highest param2 to try.
local KINDS = {
	{ PANE, 0 }, { PANE, 0 }, { PANE, 0 }, { STONE, 0 }, { terrain.DOOR, 23 },
	{ SOCKET, 3 },
	{ register("colored", { paramtype2 = "colorfacedir", node_box = { type = "fixed", fixed = { BAR, KNOB } } }), 255 },
	{ register("sign", { paramtype2 = "wallmounted", node_box = { type = "wallmounted", wall_side = BAR } }), 5 },
	{ register("shelf", { paramtype2 = "wallmounted", node_box = { type = "fixed", fixed = BAR } }), 5 },
	{ register("drift", { paramtype2 = "leveled", leveled = 40, node_box = { type = "leveled", fixed = BAR } }), 127 },
	{ register("mesh", { drawtype = "mesh", collision_box = { type = "fixed", fixed = BAR } }), 0 },
	{ register("hollow", { collision_box = { type = "regular" }, node_box = { type = "fixed", fixed = BAR } }), 0 },
	{ register("mistyped", { node_box = { type = "fixed", fixed = { 0.3, { "-0.3", -0.3, -0.3, 0.3, 0.3 } } } }), 0 },
	{ register("untyped", { node_box = { fixed = KNOB } }), 0 },
}

local function area_around(middle, options)
	return gabion.bake_area(vector.subtract(middle, 7), vector.add(middle, 7), options)
end

local function status_of(...)
	return (select(2, gabion.find_path(...)))
end

t.test("a path is blocked just where the engine stops an entity, for every kind of node box", function()
	local middle, random = t.plot(), PcgRandom(7)
	t.each_position(vector.subtract(middle, 5), vector.add(middle, 5), 1, function(pos)
		local is_wall = math.max(math.abs(pos.x - middle.x), math.abs(pos.y - middle.y), math.abs(pos.z - middle.z)) == 5
		local kind = is_wall and { STONE, 0 } or KINDS[random:next(1, 2 * #KINDS)]
		core.set_node(pos, kind and { name = kind[1], param2 = random:next(0, kind[2]) } or { name = "air" })
	end)
	-- Where a probe only grazes a box, the engine's floats decide either way.
	local smaller, larger = { width = 2 * t.PROBE_RADIUS - 0.004 }, { width = 2 * t.PROBE_RADIUS + 0.01 }
	local area, probes = area_around(middle), {}
	while #probes < 900 do
		local from, way = terrain.random_point(random, middle, 4), vector.new(0, 0, 0)
		way[({ "x", "y", "z" })[random:next(1, 3)]] = random:next(0, 1) * 2 - 1
		if area:find_path(from, from, larger) then
			probes[#probes + 1] = { from = from, way = way, object = t.probe(from, way * 8) }
		end
	end
	for _, probe in ipairs(probes) do
		t.wait_for("a probe to stop", function() return probe.object:get_luaentity().collided end)
	end
	for _, probe in ipairs(probes) do
		local stop = probe.object:get_pos()
		probe.object:remove()
		local where = ("from %s to %s"):format(tostring(probe.from - middle), tostring(stop - middle))
		t.equal(#(area:find_path(probe.from, stop, smaller) or {}), 2, "points " .. where)
		t.equal(select(2, area:find_path(probe.from, stop + probe.way * 0.005, larger)), "goal_blocked", where)
	end
end)

t.test("doors, slabs and panes let through what fits", function()
	local middle = t.plot()
	local from, to = vector.offset(middle, 2, 1, -4), vector.offset(middle, -3, 0, 4)
	t.fill(vector.offset(middle, -7, -7, 0), vector.offset(middle, 7, 7, 0), STONE)
	local function passes(lower, upper, width, height)
		core.set_node(middle, lower)
		core.set_node(vector.offset(middle, 0, 1, 0), upper)
		local points, status = area_around(middle):find_path(from, to, { width = width, height = height })
		if points and lower.name ~= PANE then
			terrain.assert_clear(points, from, to, { width = width, height = height })
		end
		assert(points or status == "unreachable", status)
		return points ~= nil
	end
	local air, stone, slab = { name = "air" }, { name = STONE }, { name = terrain.SLAB }
	local open, shut = { name = terrain.DOOR, param2 = 1 }, { name = terrain.DOOR }
	for index, case in ipairs({
		{ true, open, air, 0.6, 1.77 }, { true, open, air, 0, 0 }, { false, open, air, 0.9, 1 },
		{ false, open, air, 0.6, 2.1 }, { false, shut, air, 0, 0 }, { false, shut, air, 0.6, 0.6 },
		{ true, air, air, 1, 2 }, { false, air, air, 1.02, 1 }, { false, air, stone, 0.3, 1.02 },
		{ true, slab, stone, 0.9, 0.5 }, { false, slab, stone, 0.3, 0.55 }, { true, slab, air, 0.9, 1.5 },
		{ false, { name = PANE }, stone, 0, 0 }, { false, { name = PANE }, stone, 0.3, 0.3 },
	}) do
		t.equal(passes(unpack(case, 2)), case[1], "case " .. index)
	end
end)

t.test("an entity that stands on the floor can start and end there", function()
	local middle, agent = t.plot(), { width = 0.6, height = 1.77 }
	t.fill(vector.offset(middle, -7, -1, -7), vector.offset(middle, 7, -1, 7), STONE)
	t.fill(middle, vector.offset(middle, 0, 3, 0), STONE)
	local from, to = vector.offset(middle, -0.8, 0.385 - 1e-3, 0), vector.offset(middle, 3, 0.385, 0)
	terrain.assert_clear(assert(gabion.find_path(from, to, agent)), from, to, agent)
end)

t.test("through and avoid take names and groups", function()
	local middle = t.plot()
	local from, to = vector.offset(middle, -3, 0, 0), vector.offset(middle, 3, 0, 0)
	t.fill(vector.offset(middle, -4, -1, -1), vector.offset(middle, 4, -1, 5), STONE)
	t.fill(vector.offset(middle, -4, 0, -1), vector.offset(middle, 4, 0, 5), STONE)
	t.fill(from, vector.offset(to, 0, 0, 4), terrain.WATER)
	t.fill(vector.offset(from, 1, 0, 0), vector.offset(to, -1, 0, 3), STONE)
	assert(terrain.length_of(gabion.find_path(from, to)) < 8, "with no rules, it flies over the bank")
	for _, through in ipairs({ { "group:water" }, { terrain.WATER, "no:such_node" }, "group:liquid" }) do
		local fish = { through = through, width = 0.6, height = 0.4 }
		terrain.assert_clear(assert(gabion.find_path(from, to, fish)), from, to, fish)
		terrain.assert_clear(assert(area_around(middle, fish):find_path(from, to)), from, to, fish)
		t.equal(status_of(from, vector.offset(to, 0, 1, 0), fish), "goal_blocked")
	end
	t.equal(status_of(from, to, { avoid = { "group:water" } }), "start_blocked")
	t.equal(status_of(from, to, { through = { "group:water" }, avoid = { terrain.WATER } }), "start_blocked")
	t.equal(status_of(middle, to, { through = { STONE, terrain.WATER } }), "start_blocked", "a walkable node")

	from, to = vector.offset(from, 0, 3, 0), vector.offset(to, 0, 3, 0)
	core.set_node(vector.offset(middle, 0, 3, 0), { name = "gabion_test:grass" })
	t.equal(#gabion.find_path(from, to), 2, "points")
	assert(#gabion.find_path(from, to, { avoid = { "gabion_test:grass" } }) > 2, "it should go round the grass")
end)

-- The points, a quarter node apart, at which a box is free: a list for each set of them that is connected.
local function flood(middle, extent, width, height)
	local half, side, free = vector.new(width, height, width) / 2, 8 * extent + 1, {}
	local corner = vector.subtract(middle, extent)
	local lattice = VoxelArea:new({ MinEdge = vector.new(-1, -1, -1), MaxEdge = vector.new(side, side, side) })
	local function each_within(low, high, action)
		local first = vector.apply((low - corner) * 4, function(value) return math.max(math.ceil(value), 0) end)
		local last = vector.apply((high - corner) * 4, function(value) return math.min(math.floor(value), side - 1) end)
		if first.x <= last.x and first.y <= last.y and first.z <= last.z then
			for index in lattice:iterp(first, last) do
				action(index)
			end
		end
	end
	each_within(corner + half, vector.add(middle, extent) - half, function(index) free[index] = true end)
	t.each_position(corner, vector.add(middle, extent), 1, function(pos)
		local low, high = terrain.box_at(pos)
		if low then
			each_within(low - half, high + half, function(index) free[index] = nil end)
		end
	end)
	local sets = {}
	for first = 1, lattice:getVolume() do
		local set, open = {}, { free[first] and first }
		free[first] = nil
		while #open > 0 do
			local index = table.remove(open)
			set[#set + 1] = corner + vector.divide(lattice:position(index), 4)
			for _, step in ipairs({ 1, -1, lattice.ystride, -lattice.ystride, lattice.zstride, -lattice.zstride }) do
				open[#open + 1], free[index + step] = free[index + step] and index + step, nil
			end
		end
		sets[#sets + 1] = #set > 1 and set or nil
	end
	return sets
end

t.test("in random clutter no path touches a box, and none is missed that leaves half a node to spare", function()
	local middle, random, found, joined = t.plot(), PcgRandom(11), 0, 0
	for round = 1, 24 do
		local size = { width = random:next(0, 24) / 20, height = random:next(0, 36) / 20 }
		local agent = round % 3 == 0 and { radius = size.width / 2 } or size
		size.height = agent.radius and size.width or size.height
		t.each_position(vector.subtract(middle, 5), vector.add(middle, 5), 1, function(pos)
			local rarity = 15 + math.floor(45 * size.width * math.max(size.height, 0.5))
			core.set_node(pos, terrain.CLUTTER[random:next(1, rarity)] or { name = "air" })
		end)
		local area = gabion.bake_area(vector.subtract(middle, 5), vector.add(middle, 5), agent)
		for _ = 1, 40 do
			local from, to = terrain.random_point(random, middle, 4), terrain.random_point(random, middle, 4)
			local points, status = area:find_path(from, to, { snap = random:next(0, 1), partial = random:next(0, 1) == 1 })
			if points then
				found = found + 1
				terrain.assert_clear(points, points[1], points[#points], agent)
				assert(vector.distance(points[1], from) <= 1 and (vector.distance(points[#points], to) <= 1 or status == "partial"))
			elseif status:find("blocked") then
				local blocked = status == "start_blocked" and from or to
				assert(terrain.obstacle(blocked, blocked, agent, -0.005), status .. " at a free point")
			end
		end
		local spare = agent.radius and 0.625 or 0.5
		for _, set in ipairs(flood(middle, 5, size.width + spare, size.height + spare)) do
			for _ = 1, math.min(math.ceil(#set / 20), 10) do
				local from, to = set[random:next(1, #set)], set[random:next(1, #set)]
				terrain.assert_clear(assert(area:find_path(from, to)), from, to, agent)
				joined = joined + 1
			end
		end
	end
	assert(found > 400 and joined > 200, ("only %d and %d paths were checked"):format(found, joined))
end)
