-- Objects that are already in a world. The first start writes them with other node types than the second knows.

local t = ...

local FROM_AUTOBOX, REBAKED = "gabion_test:from_autobox", "gabion_test:rebaked"
-- More children than data/arm.box has, and elsewhere.
local OLD_OFFSETS = {
	{ x = -3, y = 0, z = 0 }, { x = 0, y = 3, z = 0 }, { x = 3, y = 0, z = 0 }, { x = 0, y = 3, z = 3 },
}
local FACEDIR = 9

local function site(index)
	return vector.new(8 + 16 * index, 5000, 8)
end

if t.start == 1 then
	core.register_node(FROM_AUTOBOX, { paramtype2 = "facedir" })
	for index in ipairs(OLD_OFFSETS) do
		core.register_node(FROM_AUTOBOX .. index, { paramtype2 = "facedir" })
	end
	gabion.register_node(REBAKED, "arm.box", { paramtype2 = "facedir" }, true)
else
	gabion.register_node(FROM_AUTOBOX, "arm.box", { paramtype2 = "facedir" }, true)
	gabion.register_node(REBAKED, "block.box", { paramtype2 = "facedir" }, true)
end

local function place_as_autobox_does(pos)
	core.set_node(pos, { name = FROM_AUTOBOX, param2 = FACEDIR })
	core.get_meta(pos):set_string("child_nodes", core.serialize(OLD_OFFSETS))
	core.get_meta(pos):set_string("numNodes", tostring(#OLD_OFFSETS))
	for index, offset in ipairs(OLD_OFFSETS) do
		local place = pos + t.mesh.turn(offset, FACEDIR)
		core.set_node(place, { name = FROM_AUTOBOX .. index, param2 = FACEDIR })
		core.get_meta(place):set_string("parent_pos", core.serialize({ x = pos.x, y = pos.y, z = pos.z }))
	end
end

-- Loads a site without making it active, so that nothing has been brought up to date yet.
local function untouched(index, expected_parts)
	core.load_area(site(index))
	local found = t.nodes_near(site(index))
	t.equal(#found, expected_parts, "parts")
	for _, pos in ipairs(found) do
		assert(core.registered_nodes[core.get_node(pos).name], "an unknown node")
	end
	return site(index)
end

t.test("objects are placed as autobox and an earlier bake place them", function()
	t.generate(site(1), site(5))
	for index = 1, 3 do
		place_as_autobox_does(site(index))
	end
	assert(gabion.place_node(site(4), { name = REBAKED }))
	assert(gabion.place_node(site(5), { name = REBAKED }))
end)

t.test_after_restart("autobox's object is dug by a child that the new bake does not have", function()
	local pos, digger = untouched(1, 5), t.player("ada")
	t.act("on_dig", pos + t.mesh.turn(OLD_OFFSETS[4], FACEDIR), digger)
	t.equal(#t.nodes_near(pos), 0, "parts")
	t.equal(table.concat(digger.received, " "), FROM_AUTOBOX, "drops")
end)

t.test_after_restart("autobox's object turns, and takes the new bake's children", function()
	local pos = untouched(2, 5)
	local child = pos + t.mesh.turn(OLD_OFFSETS[4], FACEDIR)
	-- The screwdriver works out the next rotation from the node that it touches.
	t.equal(core.registered_nodes[core.get_node(child).name].paramtype2, "facedir")
	t.equal(t.act("on_rotate", child, t.player("ada"), 1, 0), true)
	t.equal(#t.nodes_near(pos), 3, "parts")
	t.equal(gabion.get_parent(vector.offset(pos, 3, 0, 2)), pos, "parent")
end)

t.test_after_restart("an earlier bake's object is dug whole", function()
	local pos = untouched(4, 3)
	assert(core.dig_node(vector.offset(pos, 3, 0, 2)))
	t.equal(#t.nodes_near(pos), 0, "parts")
end)

t.test_after_restart("old objects take the new bake's children when their block becomes active", function()
	t.activate(untouched(3, 5), site(3))
	t.activate(untouched(5, 3), site(5))
	t.equal(#t.nodes_near(site(3)), 3, "parts of autobox's object")
	t.equal(#t.nodes_near(site(5)), 1, "parts of the earlier bake's object")
end)
