-- The API's edges: what it says of the C++ side, what it refuses, and what it keeps to itself.

local t = ...

local data = core.get_modpath("gabion_test") .. "/data/"
local ARM = t.read(data .. "arm.box")

-- Registering works only now, while the mod loads. The sandbox lets us write to the world's folder, four levels up.
local registered = 0
local function register_text(text)
	registered = registered + 1
	assert(core.safe_file_write(core.get_worldpath() .. "/variant.box", text))
	return t.error_of(gabion.register_node, "gabion_test:variant_" .. registered, "../../../../variant.box", {}, true)
end

local outcomes = {
	{ register_text("\239\187\191" .. ARM:gsub("\n", "\r\n")), "no error" },
	{ register_text(""), "variant.box: not a .box file" },
	{ register_text(ARM:sub(1, 150)), "variant.box: not a .box file" },
	{ register_text(ARM:gsub('"%] = 3, %["nodes', '"] = 1e9, ["nodes')), "numNodes must be" },
	{ register_text(ARM:gsub("1%.2", "0/0")), "node 3 has a box that is not six numbers" },
	{ register_text(ARM:gsub('"z"%] = 2', '"z"] = 0')), "nodes 2 and 3 share a position" },
	{ register_text(ARM:gsub('"z"%] = 2', '"z"] = 2.5')), "node 3 is not at whole coordinates" },
	{ register_text(ARM:gsub('"x"%] = 0', '"x"] = 1')), "the first node is not at the origin" },
	{ t.error_of(gabion.register_node, "gabion_test:lost", "lost.box", {}), "lost.box" },
	{ t.error_of(gabion.register_node, "gabion_test:bare", "arm.box"), "node_definition must be a table" },
}
-- The server's settings are beside the world, and no mod may read them.
local settings_outcome = t.error_of(gabion.register_node, "gabion_test:nosy", "../../../../../server.conf", {})
local unshipped_outcome = t.mode == "plain"
	and t.error_of(gabion.register_fitted_node, "gabion_test:unshipped", { mesh = "gabion_lookout.obj" })

-- Names in this table stand in for the node types of other mods, until two are left.
local function crowded_outcome()
	local free, names = core.features.chunksize_vector and 58982 or 32768, core.registered_nodes
	for _ in pairs(names) do
		free = free - 1
	end
	for index = 4, free do
		rawset(names, tostring(index), {})
	end
	local outcome = t.error_of(gabion.register_node, "gabion_test:crowded", "arm.box", {})
	for index = 4, free do
		rawset(names, tostring(index), nil)
	end
	return outcome
end
local limit_outcome = crowded_outcome()

t.test("an object that would pass the limit on node types is refused before any part is registered", function()
	t.contains(limit_outcome, "gabion_test:crowded needs 3 node types")
	t.equal(core.registered_nodes["gabion_test:crowded"], nil)
end)

t.test("a bad .box file is refused by name, with the cause", function()
	for _, outcome in ipairs(outcomes) do
		t.contains(outcome[1], outcome[2])
	end
end)

t.test("bad arguments raise errors that name them", function()
	local pos = vector.new(0, 0, 0)
	t.contains(t.error_of(gabion.get_parent, { x = 0, y = 0 / 0, z = 0 }), "pos.y must be a number")
	t.contains(t.error_of(gabion.place_node, pos, { name = "air" }), "air is not registered with gabion")
	t.contains(t.error_of(gabion.rotate_node, pos, 1.5), "param2 must be a whole number")
	t.contains(t.error_of(gabion.register_node, "gabion_test:late", "arm.box", {}), "only while a mod loads")
end)

t.test("the mod says whether the C++ side is there, and what needs it", function()
	t.equal(gabion.native, t.mode ~= "plain" and t.mode)
	t.equal(gabion.has_fences, t.mode ~= "plain")
	if t.mode == "plain" then
		t.contains(t.error_of(gabion.find_path), "3D paths need the C++ side, but gabion is not in secure.trusted_mods")
		t.contains(unshipped_outcome, "no mod ships a fit for gabion_lookout.obj, and fitted nodes need the C++ side")
		t.contains(t.error_of(gabion.fence.connect), "fences need the C++ side")
	end
end)

t.test("nothing trusted is reachable from the API, and files are read through the sandbox", function()
	local seen = { [_G] = true }
	local function inspect(value)
		if type(value) == "function" then
			assert(seen[getfenv(value)], "a function has another environment")
		elseif type(value) == "table" and not seen[value] then
			seen[value] = true
			assert(not (rawget(value, "package") or rawget(value, "loadlib") or rawget(value, "popen")), "a trusted table")
			inspect(getmetatable(value))
			for _, field in pairs(value) do
				inspect(field)
			end
		end
	end
	inspect(gabion)
	t.contains(settings_outcome, "Mod security")
end)
