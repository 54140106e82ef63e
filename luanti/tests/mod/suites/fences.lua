-- Fences, by the Lua calls and by a player's hands.

local t = ...
local fence, storage = gabion.fence, core.get_mod_storage()

local POLE, CABLE, STONE = "gabion:pole", "gabion:cable", "gabion_test:stone"

local build, straight_fence, drawn_length = t.fence.build, t.fence.straight, t.fence.drawn_length

local function cables_near(middle)
	return fence.get_cables(vector.subtract(middle, 8), vector.add(middle, 7))
end

local function count(list, key)
	local total = 0
	for _, entry in ipairs(list) do
		total = total + (entry[key] and 1 or 0)
	end
	return total
end

local function looking_at(target)
	local player = t.player("ada")
	player.pos, player.look = vector.offset(target, 0, 0, -2), vector.new(0, 0, 1)
	return player
end

-- Throws probes square at a span, each at a {fraction along it, height on the pole}. Returns which got through.
local function throw(from, to, targets, radius)
	local run = to - from
	local across = vector.normalize(vector.new(run.z, 0, -run.x))
	local probes, passed = {}, {}
	for index, target in ipairs(targets) do
		local point = vector.offset(from + run * target[1], 0, target[2] - 0.5, 0)
		probes[index] = t.probe(point - across * 1.5, across * 5, radius)
	end
	-- A probe slides along the box that stops it, so its first contact is what counts.
	for index, probe in ipairs(probes) do
		t.wait_for("a probe to arrive", function()
			passed[index] = not probe:get_luaentity().collided and vector.dot(probe:get_pos() - from, across) > 1
			return passed[index] or probe:get_luaentity().collided
		end)
	end
	for _, probe in ipairs(probes) do
		probe:remove()
	end
	return passed
end

local FROM, TO = vector.new(-6, 6001, -4), vector.new(7, 6006, 5)
local GAP = vector.round((FROM + TO) / 2)
local TARGETS = { { 0.2, 0.5 }, { 0.2, 1.5 }, { 0.5, 1 }, { 0.8, 0.5 }, { 0.8, 1.5 } }

local function throw_at_slope()
	local outcomes = {}
	for index, passed in ipairs(throw(FROM, TO, TARGETS, 0.5)) do
		outcomes[index] = passed and "passes" or "stopped"
	end
	return table.concat(outcomes, " ")
end

t.test("a diagonal, sloping fence stops a thrown entity, which passes once the cables there are broken", function()
	t.activate(vector.subtract(FROM, 3), vector.add(TO, 4))
	build(FROM, TO)
	t.equal(throw_at_slope(), "stopped stopped stopped stopped stopped")
	for _, cable in ipairs(fence.get_cables(vector.offset(GAP, -2, -3, -2), vector.offset(GAP, 1, 3, 1))) do
		assert(fence.break_cable(cable))
	end
	t.equal(throw_at_slope(), "stopped stopped passes stopped stopped")
	assert(fence.set_powered(FROM, true))
	assert(fence.flip(TO))
	storage:set_string("fence", core.serialize({ fence.get_pole(TO).rotation, count(cables_near(GAP), "live") }))
end)

t.test_after_restart("the gap is open, the rest stops an entity, and power, flip and drawing are back", function()
	t.activate(vector.subtract(FROM, 3), vector.add(TO, 4))
	t.equal(throw_at_slope(), "stopped stopped passes stopped stopped")
	local rotation, live = unpack(core.deserialize(storage:get_string("fence")))
	t.equal(fence.get_pole(TO).rotation, rotation, "rotation")
	t.equal(count(cables_near(GAP), "live"), live, "live pieces")
	assert(live > 0 and fence.get_pole(FROM).powered)
	t.fence.watch(GAP)
	t.wait_for("the drawing", function() return drawn_length(GAP) > 10 end)
end)

t.test("at any angle, alone or crossing, a cable's boxes leave no gap along it", function()
	local random = PcgRandom(7)
	for _ = 1, 6 do
		local middle, spans = t.plot(), {}
		while #spans < 3 do
			local half = vector.new(random:next(-5, 5), random:next(-4, 4), random:next(-5, 5))
			local from, to = middle - half, vector.offset(middle + half, random:next(-1, 1), 0, random:next(-1, 1))
			gabion.place_node(from, { name = POLE })
			gabion.place_node(to, { name = POLE })
			spans[#spans + 1] = fence.connect(from, to) and { from, to } or nil
		end
		local targets = {}
		for step = 0, 59 do
			targets[step + 1] = { step / 59, step % 2 + 0.5 }
		end
		for _, span in ipairs(spans) do
			t.equal(table.indexof(throw(span[1], span[2], targets, 0.15), true), -1, "the probe that passed")
		end
	end
end)

t.test("a small entity passes between the cables", function()
	local _, from, to = straight_fence()
	t.equal(throw(from, to, { { 0.5, 1 } }, 0.3)[1], true)
end)

t.test("a span is refused, and leaves nothing, if it is blocked, protected, too long or there already", function()
	local middle, from, to = straight_fence()
	t.equal(select(2, fence.connect(to, from)), "these poles are connected already")
	assert(fence.disconnect(to, from))
	local above = vector.offset(middle, 0, 1, 0)
	core.set_node(above, { name = STONE })
	t.equal(select(2, fence.connect(from, to)), STONE .. " is in the way at " .. core.pos_to_string(above))
	core.remove_node(above)
	t.protect(middle, "bo")
	t.contains(select(2, fence.connect(from, to, "ada")), "is protected")
	t.contains(select(2, fence.connect(from, middle)), "there is no pole")
	t.contains(select(2, fence.connect(from, from)), "its own pole")
	local far = vector.offset(from, 0, 70, 1)
	t.generate(far, vector.add(far, 1))
	assert(gabion.place_node(far, { name = POLE }))
	t.contains(select(2, fence.connect(from, far)), "more than 64 nodes apart")
	t.equal(#cables_near(middle), 0, "pieces")
	t.equal(#t.nodes_near(middle), 4, "the poles' nodes")
end)

t.test("a player strings a span, breaks one cable, mends it, and digs a pole", function()
	local middle = t.plot()
	local from, to = vector.offset(middle, -4, 0, 0), vector.offset(middle, 4, 0, 0)
	t.fence.watch(middle)
	local player, stack = looking_at(middle), ItemStack(CABLE .. " 5")
	for _, pos in ipairs({ from, to }) do
		t.equal(t.place(POLE, pos, player), 1, "poles left")
		local top = vector.offset(pos, 0, 1, 0)
		stack = core.registered_items[CABLE].on_place(stack, player, { type = "node", under = top, above = top })
	end
	t.equal(stack:get_count(), 4, "cables left")
	t.wait_for("the drawing", function() return math.abs(drawn_length(middle) - 16) < 0.01 end)

	t.act("on_dig", middle, player)
	t.equal(core.get_node(middle).name, "air")
	t.equal(count(cables_near(middle), "broken"), 1, "broken pieces")
	t.equal(count(cables_near(middle), "bent"), 2, "bent pieces")
	t.wait_for("the gap to show", function() return #t.fence.drawn(middle) > 3 and drawn_length(middle) < 15.6 end)

	stack = core.registered_items[CABLE].on_secondary_use(stack, player, { type = "nothing" })
	t.equal(stack:get_count(), 3, "cables left")
	t.equal(count(cables_near(middle), "broken"), 0, "broken pieces")
	t.equal(core.get_item_group(core.get_node(middle).name, "gabion_cable"), 1, "the cable's node")

	t.act("on_dig", vector.offset(to, 0, 1, 0), player)
	t.equal(#t.nodes_near(middle), 2, "the other pole's nodes")
	t.wait_for("the drawing to go", function() return drawn_length(middle) == 0 end)
end)

t.test("a cable that runs through the corners of nodes bends visibly on both sides of a break", function()
	local middle = t.plot()
	build(vector.offset(middle, -3, 0, -3), vector.offset(middle, 3, 0, 3))
	t.act("on_dig", middle, looking_at(middle))
	local bent = 0
	for _, cable in ipairs(cables_near(middle)) do
		bent = bent + (cable.bent and vector.distance(cable.entry, cable.exit) > 1 and 1 or 0)
	end
	t.equal(bent, 2, "long, bent pieces")
end)

t.test("of two cables in one node, only the one that the player looks at breaks", function()
	local middle = straight_fence()
	local north = vector.offset(middle, 0, 0, 4)
	build(north, vector.offset(middle, 0, 0, -4))
	local player = t.player("ada")
	player.pos, player.look = vector.offset(middle, 0.2, -2, 0.42), vector.normalize(vector.new(-0.1, 1, 0))
	t.act("on_dig", middle, player)
	for _, cable in ipairs(fence.get_cables(middle)) do
		t.equal(cable.broken, cable.from.x == north.x, "broken")
	end
	t.contains(core.get_node(middle).name, "gabion:cable_wire")
end)

t.test("a blast or a node in its place breaks a cable, which cannot be mended through that node", function()
	local middle = straight_fence()
	local beside = vector.offset(middle, 2, 0, 0)
	core.registered_nodes[core.get_node(beside).name].on_blast(beside, 1)
	t.equal(core.get_node(beside).name, "air")
	core.set_node(middle, { name = STONE })
	t.equal(count(cables_near(middle), "broken"), 2, "broken pieces")
	t.contains(select(2, fence.mend_cable(fence.get_cables(middle)[1])), "is in the way")
	t.equal(core.get_node(middle).name, STONE)
end)

t.test("a pole lines up with its span, and a right-click flips it", function()
	local middle = t.plot()
	build(middle, vector.offset(middle, 5, 0, 3))
	local param2 = core.get_node(middle).param2
	-- The engine turns the model's X axis, which has the insulators, towards +Z by 1.5 degrees a step.
	assert(math.abs(math.sin(math.rad(param2 * 1.5) - math.atan2(3, 5))) < 0.02, "the pole is askew")
	t.act("on_rightclick", vector.offset(middle, 0, 1, 0), t.player("ada"), ItemStack())
	t.equal(core.get_node(middle).param2, (param2 + 120) % 240, "param2")
end)

t.test("a live cable shocks and sparks at its broken end; a dead one does neither", function()
	local middle, from = straight_fence()
	t.fence.watch(middle)
	local sparks, add_spawner = {}, core.add_particlespawner
	core.add_particlespawner = function(spawner)
		sparks[#sparks + 1] = vector.distance(spawner.minpos, middle) < 3 and spawner or nil
		return add_spawner(spawner)
	end
	local function toucher(x)
		return t.probe(vector.offset(middle, x, 0, 0.2), vector.new(0, 0, 0))
	end
	local near, beyond, spared = toucher(-3), toucher(3), toucher(-4)
	fence.register_on_shock(function(object) return object == spared end)
	assert(fence.break_cable(fence.get_cables(middle)[1]))
	assert(fence.break_cable(fence.get_cables(vector.offset(middle, 0, 1, 0))[1]))
	t.wait(1)
	t.equal(near:get_hp() + #sparks, 100, "hit points and sparks with no power")

	assert(fence.set_powered(from, true))
	t.wait_for("a shock and sparks", function() return near:get_hp() < 100 and #sparks >= 2 end)
	core.add_particlespawner = add_spawner
	assert(fence.set_powered(from, false))
	t.equal(beyond:get_hp(), 100, "hit points beyond the break")
	t.equal(spared:get_hp(), 100, "hit points of the spared")
	for _, spark in ipairs(sparks) do
		assert(spark.glow > 0 and spark.minpos.x < middle.x, "a spark is dark, or on the dead side")
	end
end)

t.test("the fence grows to hold many poles", function()
	local middle, previous = t.plot(), nil
	t.each_position(vector.offset(middle, -7, -7, -7), vector.offset(middle, 7, 5, 7), 2, function(pos)
		assert(gabion.place_node(pos, { name = POLE }))
		if previous and vector.distance(previous, pos) == 2 then
			assert(fence.connect(previous, pos))
			assert(fence.break_cable(fence.get_cables((previous + pos) / 2)[1]))
		end
		previous = pos
	end)
	t.equal(count(cables_near(middle), "broken"), 7 * 7 * 8, "broken pieces")
	t.fill(vector.subtract(middle, 8), vector.add(middle, 7), "air")
	t.equal(#cables_near(middle) + #t.nodes_near(middle), 0, "what is left")
end)

t.test("cables take as many node types as the manual says", function()
	local types = 0
	for _, def in pairs(core.registered_nodes) do
		types = types + (def.groups.gabion_cable or 0)
	end
	t.equal(types, 294, "cable node types")
end)

t.test("bad arguments to the fence raise errors", function()
	local pos = vector.new(0, 0, 0)
	t.contains(t.error_of(fence.connect, pos, "there"), "to must be a table")
	t.contains(t.error_of(fence.set_powered, pos, 1), "powered must be a boolean")
	t.contains(t.error_of(fence.get_cables, pos, vector.new(1e9, 0, 0)), "maxp.x must be a number from")
	t.contains(t.error_of(fence.break_cable, { pos = pos, from = pos, to = pos, level = 9 }), "cable.level")
	t.contains(t.error_of(fence.register_on_shock), "callback must be a function")
end)
