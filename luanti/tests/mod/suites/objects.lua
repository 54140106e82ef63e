-- An object acts as one. The arm of data/arm.box has children at ELBOW and HAND.

local t = ...

local ARM, SUNK, STONE = "gabion_test:arm", "gabion_test:sunk_arm", "gabion_test:stone"
local ELBOW, HAND = vector.new(3, 0, 0), vector.new(3, 0, 2)
local calls = {}

local function note(name)
	return function(pos) calls[#calls + 1] = name .. core.pos_to_string(pos) end
end

gabion.register_node(ARM, "arm.box", {
	paramtype2 = "facedir",
	on_construct = note("construct"),
	on_destruct = note("destruct"),
	on_punch = note("punch"),
	on_rightclick = note("rightclick"),
	after_place_node = note("place"),
	can_dig = function(pos) return core.get_meta(pos):get_string("locked") == "" end,
}, true)
gabion.register_node(SUNK, "arm.box", { paramtype2 = "colorfacedir" }, false)
gabion.register_node("gabion_test:wall_arm", "arm.box", { paramtype2 = "wallmounted" }, true)
gabion.register_node("gabion_test:tipped_arm", "arm.box", {
	paramtype2 = "facedir",
	on_place = function(stack, placer, pointed) return core.item_place_node(stack, placer, pointed, 16) end,
}, true)
gabion.register_node("gabion_test:lamp_arm", "arm.box",
	{ paramtype2 = "wallmounted", wallmounted_rotate_vertical = true }, true)
gabion.register_node("gabion_test:tough_arm", "arm.box", { on_blast = function(_, _, third) return { third } end })
for _, name in ipairs({ "retired", "replaced", "changed" }) do
	gabion.register_node("gabion_test:" .. name .. "_arm", "arm.box", {}, true)
end
core.register_node("gabion_test:heir", {})
core.register_alias_force("gabion_test:retired_arm", "gabion_test:heir")
core.register_node("gabion_test:replaced_arm", {})
core.register_alias("gabion_test:arm_alias", "gabion_test:changed_arm")
core.override_item("gabion_test:changed_arm__child1", { light_source = 5 })
-- A destructor that clears the children itself would be called again by each of them, if they were still there.
core.register_on_mods_loaded(function()
	core.override_item("gabion_test:arm_alias", { on_destruct = function(pos)
		note("destruct")(pos)
		core.bulk_set_node({ pos + ELBOW, pos + HAND }, { name = "air" })
	end })
end)
gabion.register_node("gabion_test:four_arm", "arm.box", { paramtype2 = "4dir" }, true)
local LEVELED_BOX = { type = "leveled", fixed = { -0.5, -0.5, -0.5, 0.5, 0.5, 0.5 } }
gabion.register_node("gabion_test:leveled_arm", "arm.box", { paramtype2 = "leveled", selection_box = LEVELED_BOX },
	true, { keep_selection_box = true })
core.register_node("gabion_test:drift", { drawtype = "nodebox", paramtype2 = "leveled", node_box = LEVELED_BOX })
core.register_node("gabion_test:copy", table.copy(core.registered_nodes[SUNK]))

local function placed(name, param2)
	local pos = t.plot()
	assert(gabion.place_node(pos, { name = name or ARM, param2 = param2 }))
	calls = {}
	return pos
end

-- A player who faces +Z towards pos, and so places with facedir 0.
local function builder(name, pos)
	local player = t.player(name)
	player.pos = vector.offset(pos, 0, 0, -3)
	return player
end

local function assert_whole(pos, facedir)
	t.equal(#t.nodes_near(pos, STONE), 3, "parts")
	t.equal(gabion.get_parent(pos + t.mesh.turn(ELBOW, facedir)), pos, "the elbow's parent")
	t.equal(gabion.get_parent(pos + t.mesh.turn(HAND, facedir)), pos, "the hand's parent")
end

local function pointed_at(target)
	local hit = core.raycast(vector.offset(target, 0, 4, 0), vector.offset(target, 0, -4, 0), false):next()
	return hit and gabion.get_parent(hit.under)
end

t.test("a player places the whole object, over grass, and its callbacks run once", function()
	local pos = t.plot()
	core.set_node(pos + HAND, { name = "gabion_test:grass" })
	calls = {}
	t.equal(t.place(ARM, pos, builder("ada", pos)), 1, "items left")
	assert_whole(pos, 0)
	t.equal(table.concat(calls, " "), ("construct%s place%s"):format(core.pos_to_string(pos), core.pos_to_string(pos)))
end)

t.test("a taken, protected or ungenerated place refuses the object and changes nothing", function()
	local pos = t.plot()
	core.set_node(pos + HAND, { name = STONE })
	t.equal(t.place(ARM, pos, builder("ada", pos)), 2, "items left")
	t.contains(select(2, gabion.place_node(pos, { name = ARM })), STONE .. " is in the way")
	t.equal(#t.nodes_near(pos), 1, "nodes")

	core.remove_node(pos + HAND)
	t.protect(pos + HAND, "bo")
	t.equal(t.place(SUNK, pos, builder("ada", pos)), 2, "items left")
	t.equal(#t.nodes_near(pos), 0, "nodes")
	t.equal(t.place(SUNK, pos, builder("bo", pos)), 1, "the owner's items left")

	local edge = vector.new(46, 3000, 0)
	t.generate(edge, edge)
	t.contains(select(2, gabion.place_node(edge, { name = SUNK })), "not generated")
	t.equal(core.get_node(edge).name, "air")
end)

t.test("a definition's own on_place is checked with the rotation that it picks", function()
	local pos, name = t.plot(), "gabion_test:tipped_arm"
	core.set_node(pos + t.mesh.turn(HAND, 16), { name = STONE })
	t.equal(t.place(name, pos, builder("ada", pos)), 2, "items left")
	core.remove_node(pos + t.mesh.turn(HAND, 16))
	t.equal(t.place(name, pos, builder("ada", pos)), 1, "items left")
	assert_whole(pos, 16)
end)

t.test("without respect_nodes it sinks into a hillside, which is whole again after turning and digging", function()
	local pos = t.plot()
	t.fill(vector.offset(pos, 2, -3, -3), vector.offset(pos, 4, 3, 3), STONE)
	t.equal(t.place(SUNK, pos, builder("ada", pos)), 1, "items left")
	assert_whole(pos, 0)
	assert(gabion.rotate_node(pos, 4))
	assert_whole(pos, 4)
	assert(core.dig_node(pos + ELBOW))
	t.equal(#t.nodes_near(pos, STONE), 0, "parts")
	t.equal(#t.nodes_near(pos), 3 * 7 * 7, "stones")
end)

t.test("it never sinks into a chest or another object", function()
	local pos = placed()
	assert(not gabion.place_node(pos + HAND - ELBOW, { name = SUNK }))
	assert(not gabion.place_node(pos - ELBOW, { name = SUNK }))
	assert_whole(pos, 0)
	local above = vector.offset(pos, 0, 3, 0)
	core.set_node(above + HAND, { name = STONE })
	core.get_meta(above + HAND):get_inventory():set_size("main", 4)
	assert(not gabion.place_node(above, { name = SUNK }))
end)

t.test("a screwdriver on any part turns it through all 24 rotations, and its metadata stays", function()
	local pos, user = placed(), t.player("ada")
	core.get_meta(pos):set_string("owner", "ada")
	for facedir = 1, 24 do
		t.equal(t.act("on_rotate", t.nodes_near(pos)[facedir % 3 + 1], user, 1, facedir % 24), true)
		assert_whole(pos, facedir % 24)
	end
	t.equal(core.get_meta(pos):get_string("owner"), "ada")
	t.equal(#calls, 0, "callbacks")
end)

t.test("a turn with no room is refused, and sneaking skips to one that fits", function()
	local pos, user = placed(), t.player("ada")
	core.set_node(pos + t.mesh.turn(HAND, 1), { name = STONE })
	t.protect(pos + t.mesh.turn(HAND, 2), "bo")
	t.equal(t.act("on_rotate", pos, user, 1, 1), false)
	t.equal(t.act("on_rotate", pos, user, 1, 2), false)
	assert_whole(pos, 0)
	user.sneak = true
	t.equal(t.act("on_rotate", pos, user, 1, 1), true)
	assert_whole(pos, 3)
end)

-- Whether the elbow's box reaches back towards the parent, as it does if the engine turns the two alike.
local function assert_joined(pos)
	for _, part in ipairs(t.nodes_near(pos)) do
		if vector.distance(part, pos) == 3 then
			local ray = core.raycast(pos + (part - pos) * 0.5, pos + (part - pos) * 0.55, false)
			return t.equal((ray:next() or {}).under, part, "the node on the way to the elbow")
		end
	end
	error("there is no elbow")
end

t.test("children follow coloured, wallmounted and 4dir rotations as the engine turns their boxes", function()
	assert_whole(placed(SUNK, 64 + 13), 13)
	local counts = { wall_arm = 6, four_arm = 4, lamp_arm = core.features.wallmounted_rotate and 8 or 6 }
	for name, count in pairs(counts) do
		local pos = placed("gabion_test:" .. name, 0)
		for param2 = 0, count - 1 do
			assert(gabion.rotate_node(pos, param2))
			assert_joined(pos)
		end
	end
end)

t.test("on a floor, wallmounted_rotate_vertical turns it by its placer, and that is where it needs room", function()
	local pos, player, name = t.plot(), t.player("ada"), "gabion_test:lamp_arm"
	local param2, facedir = unpack(core.features.wallmounted_rotate and { 7, 1 } or { 1, 0 })
	local floor = { type = "node", under = vector.offset(pos, 0, -1, 0), above = pos }
	player.pos = vector.offset(pos, -3, 0, 0)
	core.set_node(floor.under, { name = STONE })
	core.set_node(pos + t.mesh.turn(HAND, facedir), { name = STONE })
	t.equal(core.item_place_node(ItemStack(name), player, floor):get_count(), 1, "items left")
	core.remove_node(pos + t.mesh.turn(HAND, facedir))
	t.equal(core.item_place_node(ItemStack(name), player, floor):get_count(), 0, "items left")
	t.equal(core.get_node(pos).param2, param2)
	assert_whole(pos, facedir)
end)

t.test("a kept selection box and the ground that a child sinks into keep their level", function()
	local pos = placed("gabion_test:leveled_arm", 16)
	local hit = core.raycast(vector.offset(pos, 0, 2, 0), vector.offset(pos, 0, -2, 0), false):next()
	assert(math.abs(hit.intersection_point.y - (pos.y - 0.5 + 16 / 64)) < 0.01)
	t.equal(pointed_at(pos + HAND), nil, "the object pointed at by its hand")
	core.set_node(pos + HAND, { name = "gabion_test:drift", param2 = 24 })
	assert(gabion.place_node(pos, { name = SUNK }) and core.dig_node(pos))
	t.equal(core.get_node_level(pos + HAND), 24)
end)

t.test("one protected part, or the parent's can_dig, guards all parts", function()
	local pos = placed()
	t.protect(pos + HAND, "bo")
	for _, part in ipairs(t.nodes_near(pos)) do
		t.equal(t.act("on_dig", part, t.player("ada")), false)
		t.equal(t.act("on_rotate", part, t.player("ada"), 1, 2), false)
	end
	core.registered_nodes[core.get_node(pos + ELBOW).name].on_blast(pos + ELBOW, 1)
	core.get_meta(pos):set_string("locked", "yes")
	t.equal(t.act("on_dig", pos + ELBOW, t.player("bo")), false)
	assert_whole(pos, 0)
	core.get_meta(pos):set_string("locked", "")
	t.equal(t.act("on_dig", pos + ELBOW, t.player("bo")), true)
end)

t.test("every part can be pointed at, and passes punches and right-clicks to the parent", function()
	local pos = placed()
	for _, part in ipairs(t.nodes_near(pos)) do
		calls = {}
		t.equal(pointed_at(part), pos, "pointed object")
		core.punch_node(part)
		core.item_place(ItemStack(), t.player("ada"), { type = "node", under = part, above = part })
		t.equal(table.concat(calls, " "), ("punch%s rightclick%s"):format(core.pos_to_string(pos), core.pos_to_string(pos)))
	end
end)

t.test("a right-click on a child opens the parent's form", function()
	local pos, show, shown = placed(), core.show_formspec, nil
	core.get_meta(pos):set_string("formspec", "list[context;main;0,0;2,2;]label[0,3;${title}]")
	core.get_meta(pos):set_string("title", "a;b")
	core.show_formspec = function(_, _, formspec) shown = formspec end
	t.act("on_rightclick", pos + HAND, t.player("ada"), ItemStack())
	core.show_formspec = show
	t.equal(shown, ("list[nodemeta:%d,%d,%d;main;0,0;2,2;]label[0,3;a\\;b]"):format(pos.x, pos.y, pos.z))
end)

t.test("a blast that hits every part drops the object once", function()
	local pos, blasts, drops = placed(), {}, {}
	for index, part in ipairs({ pos + HAND, pos, pos + ELBOW }) do
		blasts[index] = { core.registered_nodes[core.get_node(part).name].on_blast, part }
	end
	for _, blast in ipairs(blasts) do
		table.insert_all(drops, blast[1](blast[2], 1) or {})
	end
	t.equal(table.concat(drops, " "), ARM, "drops")
	t.equal(#t.nodes_near(pos), 0, "nodes")
end)

t.test("a blast of VoxeLibre, which has a third argument, drops the object or reaches its own callback", function()
	for _, offset in ipairs({ vector.zero(), HAND }) do
		local pos = placed()
		core.registered_nodes[core.get_node(pos + offset).name].on_blast(pos + offset, 1, true)
		local items = core.get_objects_inside_radius(pos, 1)
		t.equal(#items == 1 and items[1]:get_luaentity().itemstring, ARM, "the drop")
		items[1]:remove()
		assert(gabion.place_node(pos, { name = "gabion_test:tough_arm" }))
		t.equal(core.registered_nodes[core.get_node(pos + offset).name].on_blast(pos + offset, 1, true)[1], true)
	end
end)

t.test("replacing a child removes the rest, and keeps what replaced it", function()
	local pos = placed()
	core.set_node(pos + ELBOW, { name = STONE })
	t.equal(#t.nodes_near(pos), 1, "nodes")
	t.equal(core.get_node(pos + ELBOW).name, STONE)
	t.equal(table.concat(calls, " "), "destruct" .. core.pos_to_string(pos))
end)

t.test("damage that ran no callback is repaired, and what took a child's place is left alone", function()
	local no_child, no_parent, turned, walled = placed(), placed(), placed(), placed()
	local function overwrite(pos, node)
		local manip = VoxelManip(pos, pos)
		manip:set_node_at(pos, node)
		manip:write_to_map()
	end
	overwrite(no_child + HAND, { name = "air" })
	overwrite(no_parent, { name = "air" })
	overwrite(turned, { name = ARM, param2 = 2 })
	overwrite(walled + HAND, { name = STONE })
	t.wait_for("the repair", function()
		return gabion.get_parent(no_child + HAND) and #t.nodes_near(no_parent) == 0
			and core.get_node(turned + HAND).name == "air"
	end)
	assert_whole(no_child, 0)
	assert_whole(turned, 2)
	assert(core.dig_node(walled))
	t.equal(#t.nodes_near(walled), 1, "nodes")
	t.equal(core.get_node(walled + HAND).name, STONE)
end)

t.test("a copy of a parent's definition is a plain node", function()
	local pos = t.plot()
	core.set_node(pos, { name = "gabion_test:copy" })
	t.equal(#t.nodes_near(pos), 1, "nodes")
	assert(core.dig_node(pos))
	core.set_node(pos, { name = "gabion_test:copy" })
	t.contains(core.registered_nodes["gabion_test:copy"].on_blast(pos, 1)[1], "gabion_test:copy")
end)

t.test("an object that became an alias, or was registered anew as a plain node, has no children", function()
	local pos = t.plot()
	for _, name in ipairs({ "gabion_test:heir", "gabion_test:replaced_arm" }) do
		core.set_node(pos, { name = name })
		t.equal(#t.nodes_near(pos), 1, "nodes of " .. name)
		t.equal(core.registered_nodes[name].collision_box, nil, "boxes of " .. name)
	end
end)

t.test("a child keeps its override, and an alias is followed in a swap and in an override", function()
	t.equal(core.registered_nodes["gabion_test:changed_arm__child1"].light_source, 5, "the child's light")
	local pos = t.plot()
	core.swap_node(pos, { name = "gabion_test:arm_alias" })
	t.wait(0.1)
	t.equal(#t.nodes_near(pos), 3, "parts")
	calls = {}
	core.remove_node(pos)
	t.equal(#calls, 1, "destructors")
	t.equal(#t.nodes_near(pos), 0, "nodes")
end)

-- The children are in the next map block, which nothing loads after the restart.
local BORDER = vector.new(14, 4000, 4)

t.test("an object is placed across two map blocks", function()
	t.generate(BORDER, BORDER + HAND)
	assert(gabion.place_node(BORDER, { name = ARM }))
end)

t.test_after_restart("digging reaches the children in a block that is not loaded", function()
	core.load_area(BORDER)
	t.equal(core.get_node(BORDER + HAND).name, "ignore")
	assert(core.dig_node(BORDER))
	core.load_area(BORDER + HAND)
	t.equal(core.get_node(BORDER + ELBOW).name, "air")
	t.equal(core.get_node(BORDER + HAND).name, "air")
end)
