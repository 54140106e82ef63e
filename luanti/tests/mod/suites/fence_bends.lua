-- The bent ends beside a break collide and shock where they are drawn.

local t = ...
local fence = gabion.fence

local function wait_for_lines(middle, more_than)
	t.wait_for("the drawing", function() return #t.fence.drawn(middle) > more_than end)
	return #t.fence.drawn(middle)
end

t.test("bent ends stop an entity where they are drawn and nowhere else, and mending straightens them", function()
	for _, half in ipairs({ { 5, 0 }, { 0, -5 }, { 5, 5 }, { -5, 2 }, { 3, 5 }, { 6, -1 } }) do
		local middle, run = t.plot(), vector.new(half[1], 0, half[2])
		t.fence.watch(middle)
		t.fence.build(middle - run, middle + run)
		local straight, nodes = wait_for_lines(middle, 0), {}
		for _, cable in ipairs(fence.get_cables(middle - run, middle + run)) do
			nodes[cable.pos] = core.get_node(cable.pos)
		end
		local cable = fence.get_cables(middle)[1]
		assert(fence.break_cable(cable))
		wait_for_lines(middle, straight)
		t.fence.check_bends(middle, middle)
		assert(fence.mend_cable(cable))
		for pos, node in pairs(nodes) do
			t.equal(core.get_node(pos).name .. core.get_node(pos).param2, node.name .. node.param2, "a mended node")
		end
	end
end)

t.test("a bent end that shares its node with another cable stops an entity at its tip", function()
	local middle = t.plot()
	t.fence.watch(middle)
	t.fence.build(vector.offset(middle, -5, -4, -2), vector.offset(middle, 5, 4, 2))
	local straight = wait_for_lines(middle, 0)
	assert(fence.break_cable(fence.get_cables(middle)[1]))
	wait_for_lines(middle, straight)
	local shared = 0
	for _, cable in ipairs(fence.get_cables(vector.subtract(middle, 1), vector.add(middle, 1))) do
		shared = shared + (cable.bent and #fence.get_cables(cable.pos) > 1 and 1 or 0)
	end
	assert(shared > 0, "no bent end shares a node")
	for _, line in ipairs(t.fence.drawn(middle)) do
		for _, point in ipairs({ line.from, line.to }) do
			if vector.distance(point, middle) < 2 then
				local probe = t.probe(vector.offset(point, 0, 0, -2), vector.new(0, 0, 6), 0.15)
				t.wait_for("a probe", function() return probe:get_luaentity().collided or probe:get_pos().z > point.z end)
				assert(probe:get_luaentity().collided, "a probe passed " .. core.pos_to_string(point))
				probe:remove()
			end
		end
	end
end)

t.test("a bent tip shocks, and the place that it has left does not", function()
	local middle, from = t.fence.straight()
	t.fence.watch(middle)
	local straight = wait_for_lines(middle, 0)
	assert(fence.break_cable(fence.get_cables(middle)[1]))
	wait_for_lines(middle, straight)
	local left, tip = vector.offset(middle, -0.5, 0, 0), nil
	for _, line in ipairs(t.fence.drawn(middle)) do
		tip = vector.distance(line.from, vector.offset(middle, -1.5, 0, 0)) < 0.01 and line.to or tip
	end
	local aside = vector.apply(tip - left, function(part) return part < 0 and -0.2 or 0.2 end)
	local near = t.probe(tip + aside, vector.zero(), 0.01)
	local clear = t.probe(left - vector.new(0, aside.y, aside.z), vector.zero(), 0.01)
	assert(fence.set_powered(from, true))
	t.wait_for("a shock", function() return near:get_hp() < 100 end)
	t.equal(clear:get_hp(), 100, "hit points beside the straight line")
	assert(fence.set_powered(from, false))
	t.fence.watch()
end)
