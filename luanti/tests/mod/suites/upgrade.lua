-- A world that version 1.0.0 saved opens whole. In upgrade.sh, the first start has that version.

local t = ...
local fence, storage = gabion.fence, core.get_mod_storage()

local ARM, FITTED, STONE = "gabion_test:arm", "gabion_test:fitted", "gabion_test:stone"

gabion.register_node(ARM, "arm.box", { paramtype2 = "facedir", groups = { cracky = 1 } })
gabion.register_fitted_node(FITTED, {
	drawtype = "mesh", mesh = "gabion_lookout.obj", paramtype2 = "facedir", groups = { cracky = 1 },
})

local function site(index)
	return vector.new(8 + 16 * index, 8, 8)
end

local OBJECTS = {
	{ name = "gabion:lookout", param2 = 0 },
	{ name = "gabion:lookout", param2 = 3 },
	{ name = ARM, param2 = 9 },
	{ name = ARM, param2 = 0, is_sunk = true },
	{ name = FITTED, param2 = 0 },
	{ name = FITTED, param2 = 1 },
}
local LEVEL, SLOPING = site(#OBJECTS + 1), site(#OBJECTS + 2)
local POLES = {
	vector.offset(LEVEL, -6, 0, -2), vector.offset(LEVEL, 6, 0, 2), vector.offset(SLOPING, -5, -2, -4),
	vector.offset(SLOPING, 5, 3, 4), vector.offset(SLOPING, -5, 0, 4), vector.offset(SLOPING, 5, 1, -4),
}

local function each_ground(pos, action)
	t.each_position(vector.offset(pos, 1, 0, -1), vector.offset(pos, 4, 0, 3), 1, action)
end

-- The heights that probes come to rest on, over an object and the floor under it.
local function relief(pos)
	local points = {}
	t.each_position(vector.offset(pos, -3.9, 7, -3.9), vector.offset(pos, 4.2, 7, 4.2), 0.8, function(point)
		points[#points + 1] = point
	end)
	return t.drop(points)
end

local function describe_fence()
	local lines = {}
	for _, cable in ipairs(fence.get_cables(vector.subtract(LEVEL, 8), vector.add(SLOPING, 7))) do
		lines[#lines + 1] = ("%s %d %s %s broken %s, bent %s, live %s"):format(cable.pos, cable.level, cable.entry,
			cable.exit, cable.broken, cable.bent, cable.live)
	end
	for _, pos in ipairs(POLES) do
		local pole, node = fence.get_pole(pos), core.get_node(pos)
		lines[#lines + 1] = ("%s %s %d %s %s %s"):format(pos, node.name, node.param2, pole.rotation, pole.powered,
			gabion.get_parent(vector.offset(pos, 0, 1, 0)))
	end
	table.sort(lines)
	return lines
end

-- The nodes of cables, but for those of bent ends, which have changed their shape.
local function describe_straight_nodes()
	local lines = {}
	for _, middle in ipairs({ LEVEL, SLOPING }) do
		for _, pos in ipairs(t.nodes_near(middle)) do
			local node = core.get_node(pos)
			local is_straight = node.name:find("^gabion:cable")
			for _, cable in ipairs(fence.get_cables(pos)) do
				is_straight = is_straight and not cable.bent
			end
			lines[#lines + 1] = is_straight and ("%s %s %d"):format(pos, node.name, node.param2) or nil
		end
	end
	return lines
end

local function remember(key, value)
	storage:set_string(key, core.serialize(value))
end

local function recall(key)
	return assert(core.deserialize(storage:get_string(key)), "the first start did not store " .. key)
end

local function check_lines(lines, key)
	local before = recall(key)
	assert(#before > 50)
	for index = 1, math.max(#lines, #before) do
		t.equal(lines[index], before[index], key)
	end
end

t.test("version 1.0.0 builds objects and fences", function()
	assert(not core.registered_nodes["gabion:energizer"], "this is a later version")
	t.activate(site(1), SLOPING)
	for index, object in ipairs(OBJECTS) do
		local pos = site(index)
		t.fill(vector.offset(pos, -8, -8, -8), vector.offset(pos, 7, -8, 7), STONE)
		if object.is_sunk then
			each_ground(pos, function(ground) core.set_node(ground, { name = STONE }) end)
		end
		assert(gabion.place_node(pos, { name = object.name }))
		assert(gabion.rotate_node(pos, object.param2))
		core.get_meta(pos):set_string("owner", "ada " .. index)
		core.get_meta(pos):get_inventory():set_list("main", { STONE .. " " .. index + 1 })
		remember("relief " .. index, relief(pos))
	end
	for index = 1, 3 do
		t.fence.build(POLES[index], POLES[index + 1])
	end
	t.fence.build(POLES[5], POLES[6])
	assert(fence.set_powered(POLES[1], true) and fence.flip(POLES[2]))
	assert(fence.break_cable(fence.get_cables(LEVEL)[1]))
	assert(fence.break_cable(fence.get_cables(vector.offset(POLES[4], -2, 0, -2))[1]))
	remember("fence", describe_fence())
	remember("nodes", describe_straight_nodes())
end)

t.test_after_restart("its objects have their rotation, metadata and collision, and no unknown part", function()
	t.activate(site(1), SLOPING)
	for index, object in ipairs(OBJECTS) do
		local pos = site(index)
		t.equal(core.get_node(pos).name .. core.get_node(pos).param2, object.name .. object.param2, "the parent")
		t.equal(core.get_meta(pos):get_string("owner"), "ada " .. index, "metadata")
		t.equal(core.get_meta(pos):get_inventory():get_stack("main", 1):get_count(), index + 1, "items")
		for _, part in ipairs(t.nodes_near(pos, STONE)) do
			t.equal(gabion.get_parent(part), pos, "the parent of " .. core.get_node(part).name)
		end
		local before, moved, on_object = recall("relief " .. index), 0, 0
		for probe, height in ipairs(relief(pos)) do
			on_object = on_object + (before[probe] > pos.y - 7 and 1 or 0)
			moved = moved + (math.abs(height - before[probe]) > (object.name == FITTED and 0.5 or 0.01) and 1 or 0)
		end
		-- A fit is made anew, and may be a better one.
		assert(on_object > 0 and moved <= (object.name == FITTED and on_object / 10 or 0),
			("%s: %d of %d probes land elsewhere"):format(object.name, moved, on_object))
	end
end)

t.test_after_restart("each is dug whole by a child, drops once, and gives back the ground", function()
	for index, object in ipairs(OBJECTS) do
		local pos, digger = site(index), t.player("ada")
		local parts = t.nodes_near(pos, STONE)
		t.act("on_dig", parts[1] == pos and parts[2] or parts[1], digger)
		t.equal(table.concat(digger.received, " "), object.name, "drops")
		t.equal(#t.nodes_near(pos, STONE), 0, "parts")
		if object.is_sunk then
			each_ground(pos, function(ground) t.equal(core.get_node(ground).name, STONE, "ground") end)
		end
	end
end)

t.test_after_restart("its fences have their cables, breaks, power, flips and nodes", function()
	check_lines(describe_fence(), "fence")
	check_lines(describe_straight_nodes(), "nodes")
end)

t.test_after_restart("they are drawn, shock and can be mended, and their bent ends collide as they look", function()
	t.fence.watch(LEVEL)
	t.wait_for("the drawing", function() return t.fence.drawn_length(LEVEL) > 24 end)
	t.fence.check_bends(LEVEL, LEVEL)
	local probe = t.probe(vector.offset(LEVEL, -3, 0, -0.8), vector.zero())
	t.wait_for("a shock", function() return probe:get_hp() < 100 end)
	local beyond = vector.offset(LEVEL, 3, 0, 1)
	t.equal(fence.get_cables(beyond)[1].live, false, "live beyond the break")
	assert(fence.mend_cable(fence.get_cables(LEVEL)[1]))
	t.equal(fence.get_cables(beyond)[1].live, true, "live when mended")
end)
