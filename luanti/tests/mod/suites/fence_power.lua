-- The energizer, and how it shares poles with gabion.fence.set_powered.

local t = ...
local fence = gabion.fence

local OFF, ON = "gabion:energizer", "gabion:energizer_on"

local function switch(pos, name)
	t.act("on_rightclick", pos, t.player(name or "ada"), ItemStack())
end

local function is_live(pos)
	return fence.get_cables(pos)[1].live
end

-- A span with an energizer, which is off, beside its first pole.
local function energized_fence()
	local middle, from = t.fence.straight()
	local pos = vector.offset(from, 0, 0, 1)
	t.equal(t.place(OFF, pos, t.player("ada")), 1, "energizers left")
	return middle, from, pos
end

t.test("a player switches an energizer, is shocked, and takes the power away by digging it", function()
	local middle, _, pos = energized_fence()
	t.equal(is_live(middle), false, "live when placed")
	switch(pos)
	local visitor = t.fence.watch(middle)
	visitor.pos = vector.offset(middle, 0, -0.5, 0.4)
	t.wait_for("a shock", function() return visitor.hp == 18 and visitor.reason.gabion_shock end)
	t.fence.watch()
	switch(pos)
	t.equal(is_live(middle), false, "live when off")
	switch(pos)
	local digger = t.player("ada")
	t.act("on_dig", pos, digger)
	t.equal(is_live(middle), false, "live when dug")
	t.equal(table.concat(digger.received, " "), OFF, "drops")
end)

t.test("a pole is powered while a mod or any energizer powers it", function()
	local middle, from, pos = energized_fence()
	local below = vector.offset(from, 0, -1, 0)
	assert(fence.set_powered(from, true))
	switch(pos)
	switch(pos)
	t.equal(is_live(middle), true, "live by the mod, after the energizer")
	switch(pos)
	assert(fence.set_powered(from, false))
	t.equal(is_live(middle), true, "live by the energizer, after the mod")
	core.set_node(below, { name = ON })
	t.equal(core.registered_nodes[ON].on_blast(pos, 1)[1], OFF, "drops")
	t.equal(is_live(middle), true, "live by the second energizer")
	core.remove_node(below)
	t.equal(is_live(middle), false, "live with none")
end)

t.test("a pole that is placed beside a running energizer is powered", function()
	local middle = t.plot()
	core.set_node(middle, { name = ON })
	t.fence.build(vector.offset(middle, 1, 0, 0), vector.offset(middle, 5, 0, 0))
	t.equal(is_live(vector.offset(middle, 3, 0, 0)), true)
	core.remove_node(middle)
end)

t.test("an energizer heeds its own protection and that of its poles, and says so in the player's language", function()
	local middle, from, pos = energized_fence()
	local send, told = core.chat_send_player, nil
	function core.chat_send_player(_, message) told = message end
	for _, place in ipairs({ pos, from }) do
		t.protect(place, "bo")
		switch(pos)
		t.equal(is_live(middle), false, "live")
		t.protect(place, nil)
	end
	core.chat_send_player = send
	t.equal(core.get_translated_string("de", told),
		"Das lässt sich nicht schalten: " .. core.pos_to_string(from) .. " ist geschützt.")
	t.protect(pos, "bo")
	switch(pos, "bo")
	switch(pos)
	t.equal(is_live(middle), true, "live, as its owner left it")
	switch(pos, "bo")
end)

t.test("an energizer that a VoxelManip took away shocks nobody", function()
	local middle, _, pos = energized_fence()
	switch(pos)
	t.fence.overwrite(pos, "air")
	local probe = t.probe(vector.offset(middle, 0, 0, 0.2), vector.zero())
	t.wait_for("the power to go", function() return not is_live(middle) end)
	t.equal(probe:get_hp(), 100, "hit points")
end)

local SITE = vector.new(8, 6200, 8)
local BY_ENERGIZER, BY_BOTH = vector.offset(SITE, -1, 0, 0), vector.offset(SITE, 1, 0, 0)

t.test("an energizer is left running between two poles", function()
	t.generate(SITE, SITE)
	t.fence.build(BY_ENERGIZER, vector.offset(BY_ENERGIZER, 0, 0, 4))
	t.fence.build(BY_BOTH, vector.offset(BY_BOTH, 0, 0, 4))
	core.set_node(SITE, { name = ON })
	assert(fence.set_powered(BY_BOTH, true))
end)

t.test_after_restart("it powers them before the map is loaded, and switching it off leaves a mod's power", function()
	t.equal(core.get_node(SITE).name, "ignore")
	assert(fence.get_pole(BY_ENERGIZER).powered)
	core.load_area(SITE)
	switch(SITE)
	t.equal(fence.get_pole(BY_ENERGIZER).powered, false, "powered by the energizer")
	t.equal(fence.get_pole(BY_BOTH).powered, true, "powered by the mod")
end)
