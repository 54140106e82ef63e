-- The nodes of ../../furniture get collision afterwards, from shipped fits, so this runs without the C++ side too.

local t = ...

local BENCH, COUCH, STONE = "furniture:bench", "furniture:couch", "gabion_test:stone"
local calls = core.registered_nodes[BENCH]._calls
local wardrobe_before = {}
for key, value in pairs(core.registered_nodes["furniture:wardrobe"]) do
	wardrobe_before[key] = value
end

for _, name in ipairs({ "seat", "wardrobe", "gate", "gate_open", "table" }) do
	assert(gabion.add_collision("furniture:" .. name))
end
-- The couch has collision in the second start only, and the stool is a long object in the first only.
local STOOL = "furniture:stool"
if t.start == 1 then
	core.override_item(STOOL, { mesh = "furniture_bench.obj" })
	assert(gabion.add_collision(STOOL))
else
	assert(gabion.add_collision(COUCH))
end

local function note(name)
	return function(pos) table.insert(calls, name .. core.pos_to_string(pos)) end
end

-- Later overrides: one that calls the callback that it replaces, and some that do not.
local OVERRIDDEN = "gabion_test:overridden"
core.register_node(OVERRIDDEN, { drawtype = "mesh", mesh = "furniture_bench.obj", on_blast = note("blast") })
assert(gabion.add_collision(OVERRIDDEN, { keep_selection_box = false }))
core.override_item(OVERRIDDEN, { on_destruct = note("destruct"), on_construct = note("construct") })
local on_destruct = core.registered_nodes[OVERRIDDEN].on_destruct
core.override_item(OVERRIDDEN, { on_destruct = function(pos) on_destruct(pos) end })
core.register_on_mods_loaded(function()
	core.override_item(OVERRIDDEN,
		{ groups = { snappy = 3, flammable = 1 }, on_burn = note("burn"), on_rightclick = note("rightclick") })
end)

local LATE = "gabion_test:late"
core.register_node(LATE, { drawtype = "mesh", mesh = "furniture_bench.obj" })
core.register_on_mods_loaded(function() assert(gabion.add_collision(LATE)) end)

local refusals = {
	{ select(2, gabion.add_collision("furniture:curtain")), "furniture:curtain is not walkable" },
	{ select(2, gabion.add_collision("furniture:globe")), "turns by degrees" },
	{ select(2, gabion.add_collision(STONE)), "is not drawn as a mesh" },
	{ t.error_of(gabion.add_collision, "furniture:sofa"), "there is no node furniture:sofa" },
	{ t.error_of(gabion.add_collision, BENCH, { max_box = 3 }), 'add_collision has no option "max_box"' },
	{ t.error_of(gabion.add_collision, BENCH, { spacing = "fine" }), "options.spacing must be a number" },
}
core.register_node("gabion_test:modelless", { drawtype = "mesh", mesh = "lost.obj" })
local warnings = t.warnings_of(function()
	table.insert(refusals, { select(2, gabion.add_collision("gabion_test:modelless")), "no mod has the model lost.obj" })
end)

local function said()
	local text = table.concat(calls, " ")
	for _ = 1, #calls do
		table.remove(calls)
	end
	return text
end

local function child_of(pos)
	for _, part in ipairs(t.nodes_near(pos, STONE)) do
		if part ~= pos then
			t.equal(gabion.get_parent(part), pos, "the parent of " .. core.get_node(part).name)
			return part
		end
	end
	error("there is no child", 2)
end

-- A player who faces +Z places it on a floor. Its children come a step later.
local function placed(name)
	local pos, player = t.plot(), t.player("ada")
	player.pos = vector.offset(pos, 0, 0, -3)
	t.fill(vector.offset(pos, -4, -1, -4), vector.offset(pos, 4, -1, 4), STONE)
	said()
	t.equal(t.place(name, pos, player), 1, "items left")
	t.wait(0.1)
	return pos
end

-- Whether a probe lands on the far end of a bench with this facedir, or else on the floor.
local function holds_probe(pos, facedir)
	return t.drop({ pos + t.mesh.turn(vector.new(3.2, 2, 0), facedir) })[1] > pos.y - 0.01
end

-- What minetest_game's fire does to a node.
local function burn(pos)
	assert(core.get_item_group(core.get_node(pos).name, "flammable") > 0, "it does not burn")
	local on_burn = core.registered_nodes[core.get_node(pos).name].on_burn or core.remove_node
	on_burn(pos)
end

t.test("furniture is placed, turned and dug with its drops, callbacks, colour and metadata", function()
	local pos, user = placed(BENCH), t.player("bo")
	t.equal(said(), "construct place")
	assert(holds_probe(pos, 0) and not holds_probe(pos, 1))

	t.equal(t.act("on_rotate", pos, user, 1, 64 + 1), true)
	assert(holds_probe(pos, 1) and not holds_probe(pos, 0))
	t.equal(core.get_node(pos).param2, 64 + 1)

	local inventory = core.get_meta(pos):get_inventory()
	inventory:add_item("main", STONE)
	t.equal(t.act("on_dig", pos, user), false, "digging it when full")
	t.equal(t.act("on_rotate", pos, user, 1, 2), false, "turning it when full")
	inventory:set_list("main", { "" })
	t.equal(t.act("on_dig", pos, user), true)
	t.equal(said(), "owner=ada destruct dug")
	t.equal(table.concat(user.received, " "), "furniture:bench furniture:cushion")
	t.equal(#t.nodes_near(pos, STONE), 0, "parts")
end)

t.test("furniture goes whole and is destructed once, whichever part is burnt, blasted, dug or replaced", function()
	local function blast(pos)
		core.registered_nodes[core.get_node(pos).name].on_blast(pos, 1)
	end
	local pos = placed(BENCH)
	for _, remove in ipairs({ burn, blast, core.dig_node, core.remove_node }) do
		for _, at_child in ipairs({ false, remove ~= core.remove_node }) do
			said()
			remove(at_child and child_of(pos) or pos)
			t.equal(select(2, said():gsub("destruct", "")), 1, "destructors")
			t.equal(#t.nodes_near(pos, STONE), 0, "parts")
			assert(gabion.place_node(pos, { name = BENCH }))
		end
	end
end)

t.test("a mod that looks at the places beside its furniture or clears them loses nothing", function()
	local pos = placed("furniture:table")
	t.equal(said(), "air air air air")
	local child = child_of(pos)
	core.set_node(child, { name = "air" })
	t.wait(0.1)
	t.equal(child_of(pos), child)
	-- Nor does a node of its own there keep it from turning to where it needs the same place.
	core.set_node(child, { name = STONE })
	t.equal(core.get_node(pos).name, "furniture:table")
	assert(gabion.rotate_node(pos, 4))
end)

t.test("children follow a swap between two states", function()
	local pos = placed("furniture:gate")
	t.act("on_rightclick", pos)
	t.equal(#t.nodes_near(pos, STONE), 1, "parts of the open gate")
	t.act("on_rightclick", pos)
	assert(holds_probe(pos, 0))
end)

t.test("the selection box is kept unless that is turned off", function()
	local function top_pointed(pos, x)
		local hit = core.raycast(vector.offset(pos, x, 3, 0), vector.offset(pos, x, -3, 0), false):next()
		return math.floor((hit.intersection_point.y - pos.y) * 100 + 0.5) / 100
	end
	local kept, fitted = placed(BENCH), placed(OVERRIDDEN)
	t.equal(top_pointed(kept, 0) .. " " .. top_pointed(kept, 3), "0.25 -0.5")
	t.equal(top_pointed(fitted, 0) .. " " .. top_pointed(fitted, 3), "0 0")
	t.equal(core.get_item_group(core.get_node(child_of(kept)).name, "seat"), 0, "the child's rating as a seat")
end)

t.test("furniture that is two nodes high gets boxes and no other change", function()
	local def = core.registered_nodes["furniture:wardrobe"]
	for key, value in pairs(def) do
		assert(key == "collision_box" or value == wardrobe_before[key], key .. " changed")
	end
	local pos = placed("furniture:wardrobe")
	t.equal(#t.nodes_near(pos, STONE), 1, "parts")
	assert(math.abs(t.drop({ vector.offset(pos, 0, 3, 0) })[1] - pos.y - 1.45) < 0.01)
end)

t.test("later overrides reach the children, and leave the object whole", function()
	local pos = placed(OVERRIDDEN)
	local child, at = child_of(pos), core.pos_to_string(pos)
	t.equal(core.get_item_group(core.get_node(child).name, "snappy"), 3, "the child's rating")
	t.act("on_rightclick", child, t.player("ada"), ItemStack())
	burn(child)
	-- One blast hits both parts.
	for _, part in ipairs({ child, pos }) do
		core.registered_nodes[core.get_node(part).name].on_blast(part, 1)
	end
	core.remove_node(pos)
	t.equal(said(), ("construct@ rightclick@ burn@ blast@ destruct@"):gsub("@", at))
	t.equal(#t.nodes_near(pos, STONE), 0, "parts")
end)

t.test("furniture that got its collision after all mods had loaded is repaired", function()
	local childless, orphaned = placed(LATE), placed(LATE)
	local child = child_of(childless)
	t.fence.overwrite(child, "air")
	t.fence.overwrite(orphaned, "air")
	t.wait_for("the repair", function() return gabion.get_parent(child) and #t.nodes_near(orphaned, STONE) == 0 end)
end)

t.test("a node that cannot have collision is named with the reason", function()
	for _, refusal in ipairs(refusals) do
		t.contains(refusal[1], refusal[2])
	end
	t.contains(warnings[1], "gabion_test:modelless keeps its own boxes")
	t.contains(t.error_of(gabion.add_collision, COUCH), "only while mods load")
end)

local OLD_COUCH, OLD_STOOL = vector.new(8, 5208, 8), vector.new(24, 5208, 8)

t.test("furniture is placed before it has collision, and before it loses it", function()
	t.generate(OLD_COUCH, OLD_STOOL)
	t.fill(vector.offset(OLD_COUCH, -4, 0, -4), vector.offset(OLD_COUCH, 4, 0, 4), "gabion_test:grass")
	core.set_node(OLD_COUCH, { name = COUCH, param2 = 3 })
	core.get_meta(OLD_COUCH):set_string("owner", "ada")
	assert(gabion.place_node(OLD_STOOL, { name = STOOL }))
	child_of(OLD_STOOL)
end)

t.test_after_restart("a copy that was in the world gets its children, and gives back the grass under them", function()
	t.activate(OLD_COUCH, OLD_COUCH)
	assert(holds_probe(OLD_COUCH, 3))
	t.equal(core.get_meta(OLD_COUCH):get_string("owner"), "ada")
	assert(core.dig_node(OLD_COUCH))
	t.equal(#t.nodes_near(OLD_COUCH, "gabion_test:grass"), 0, "parts")
	t.equal(#t.nodes_near(OLD_COUCH), 9 * 9 - 1, "grass")
end)

t.test_after_restart("the children of furniture that gets its collision late are not taken for old ones", function()
	t.equal(core.get_name_from_content_id(core.get_content_id(LATE .. "__child1")), LATE .. "__child1")
end)

t.test_after_restart("a node that is given collision no more leaves no unknown child", function()
	t.activate(OLD_STOOL, OLD_STOOL)
	t.equal(#t.nodes_near(OLD_STOOL), 1, "nodes")
	t.equal(core.get_node(OLD_STOOL).name, STOOL)
end)
