-- Baked boxes are where the mesh is, in every rotation.

local t = ...

local function definition()
	return { drawtype = "mesh", mesh = "gabion_lookout.obj", paramtype2 = "facedir", groups = { cracky = 1 } }
end

gabion.register_node("gabion_test:baked", "baked.box", definition(), true)

local boxgen_files = {}
for _, filename in ipairs(core.get_dir_list(core.get_modpath("gabion_test") .. "/data", false)) do
	local stem = filename:match("^(boxgen_.*)%.box$")
	if stem then
		boxgen_files[stem] = core.deserialize(t.read(core.get_modpath("gabion_test") .. "/data/" .. filename))
		gabion.register_node("gabion_test:" .. stem, filename, definition(), true)
	end
end

t.test("probes rest where the mesh predicts in all 24 rotations, and digging any part removes all", function()
	local facedirs = {}
	for facedir = 0, 23 do
		facedirs[facedir + 1] = facedir
	end
	for index, pos in ipairs(t.mesh.check_resting("gabion_test:baked", t.mesh.read(t.mesh.LOOKOUT), facedirs)) do
		local node, count = core.get_node(pos), #t.nodes_near(pos, "gabion_test:stone")
		assert(count > 1, "the object has no children")
		for part = 1, count do
			local digger = t.player("ada")
			t.act("on_dig", t.nodes_near(pos, "gabion_test:stone")[part], digger)
			t.equal(#t.nodes_near(pos, "gabion_test:stone"), 0, "nodes left of facedir " .. facedirs[index])
			t.equal(table.concat(digger.received, " "), "gabion_test:baked", "drops")
			assert(gabion.place_node(pos, node))
		end
	end
end)

t.test("the example object's own .box file matches its model", function()
	t.mesh.check_resting("gabion:lookout", t.mesh.read(t.mesh.LOOKOUT), { 0 })
end)

t.test("an object whose mesh stands on the ground has no child in it", function()
	for _, name in ipairs({ "gabion:lookout", "gabion_test:baked" }) do
		local pos = t.plot()
		t.fill(vector.offset(pos, -5, -1, -5), vector.offset(pos, 5, -1, 5), "gabion_test:stone")
		assert(gabion.place_node(pos, { name = name }))
	end
end)

for stem, data in pairs(boxgen_files) do
	t.test(stem .. ".box loads, is placed whole and is dug whole", function()
		local pos = vector.new(0, 2000, 0)
		t.generate(vector.subtract(pos, 24), vector.add(pos, 24))
		assert(gabion.place_node(pos, { name = "gabion_test:" .. stem, param2 = 7 }))
		local places = {}
		for index, node in ipairs(data.nodes) do
			places[index] = pos + t.mesh.turn(node.position, 7)
			t.equal(gabion.get_parent(places[index]), pos, "parent")
			t.equal(#core.registered_nodes[core.get_node(places[index]).name].collision_box.fixed, #node.boxTable, "boxes")
		end
		assert(core.dig_node(places[#places]))
		for _, place in ipairs(places) do
			t.equal(core.get_node(place).name, "air")
		end
	end)
end
