-- Nodes whose boxes are fitted to their mesh as the mod loads.

local t = ...

local function definition(mesh, scale)
	return { drawtype = "mesh", mesh = mesh, visual_scale = scale, paramtype2 = "facedir" }
end

gabion.register_fitted_node("gabion_test:fitted", definition("gabion_lookout.obj"))
gabion.register_fitted_node("gabion_test:fitted_larger", definition("gabion_lookout.obj", 1.25))
gabion.register_fitted_node("gabion_test:one_box", definition("gabion_lookout.obj", 0.4),
	{ max_boxes = 1, enclose = true })
gabion.register_fitted_node("gabion_test:gltf", definition("gabion_test_slab.gltf"))
gabion.register_fitted_node("gabion_test:glb", definition("gabion_test_slab.glb"))
gabion.register_fitted_node("gabion_test:skinned", definition("gabion_test_skinned.gltf"))
gabion.register_fitted_node("gabion_test:strip", definition("gabion_test_strip.gltf"))
gabion.register_fitted_node("gabion_test:b3d", definition("gabion_test_slab.b3d"))
gabion.register_fitted_node("gabion_test:animated", definition("gabion_test_animated.b3d"))
local ONE_BOX = { max_boxes = 1, enclose = true }
gabion.register_fitted_node("gabion_test:replaced", definition("furniture_replaced.obj"), ONE_BOX)
gabion.register_fitted_node("gabion_test:twice", definition("furniture_twice.obj"), ONE_BOX)
gabion.register_fitted_node("gabion_test:two_high", definition("furniture_wardrobe.obj", 1.03))
gabion.register_fitted_node("gabion_test:remodelled", definition("gabion_lookout.obj"))
core.override_item("gabion_test:remodelled", { mesh = "gabion_test_slab.b3d", visual_scale = 2 })
local warnings = t.warnings_of(function()
	core.override_item("gabion_test:remodelled", { mesh = "lost.obj" })
	for _ = 1, 2 do
		gabion.register_fitted_node("gabion_test:misspelt", definition("gabion_test_slab.b3d"), { max_box = 1 })
	end
end)
gabion.register_fitted_node("gabion_test:untidy", definition("gabion_test_untidy.obj"))

local function refusal(mesh, options, scale)
	return t.error_of(gabion.register_fitted_node, "gabion_test:refused", definition(mesh, scale), options)
end

local outcomes = {
	{ refusal("lost.obj"), "no mod has the model lost.obj" },
	{ refusal("../../../../../server.conf.obj"), "no mod has the model" },
	{ refusal("horse.x"), "only .obj, .b3d, .gltf and .glb are read" },
	{ refusal("gabion_test_cut.b3d"), "gabion_test_cut.b3d: the file is cut short" },
	{ refusal("gabion_test_bad_index.obj"), "gabion_test_bad_index.obj: line 4: a face names vertex" },
	{ refusal("gabion_lookout.obj", { max_boxes = -1 }), "max_boxes must be" },
	{ refusal("gabion_lookout.obj", { spacing = 1e-9 }), "cannot fit boxes to gabion_lookout.obj" },
	{ refusal("gabion_lookout.obj", {}, 0 / 0), "cannot fit boxes to gabion_lookout.obj" },
	{ refusal("gabion_lookout.obj", {}, 1e6), "cannot fit boxes to gabion_lookout.obj" },
	{ refusal(nil), "node_definition.mesh must be a string" },
}

local function assert_one_box(name, expected, tolerance)
	local boxes = core.registered_nodes[name].collision_box.fixed
	t.equal(#boxes, 1, "boxes of " .. name)
	for index, value in ipairs(expected) do
		assert(math.abs(boxes[1][index] - value) < tolerance, name .. " has the box " .. table.concat(boxes[1], " "))
	end
end

t.test("an entity rests on a mesh node that has no baked boxes", function()
	t.mesh.check_resting("gabion_test:fitted", t.mesh.read(t.mesh.LOOKOUT), { 0, 6, 13, 23 })
	t.mesh.check_resting("gabion_test:fitted_larger", t.mesh.read(t.mesh.LOOKOUT, 1.25), { 1 })
end)

t.test("max_boxes and enclose are heeded", function()
	assert_one_box("gabion_test:one_box", { -1.16, -0.2, -0.2, 1, 1.12, 0.92 }, 0.05)
end)

t.test("glTF is mirrored in Z and scaled by a tenth, after its nodes' transforms", function()
	-- The unit cube, scaled by (2, 4, 6), turned a quarter about Y, then moved by (1, -5, 3).
	assert_one_box("gabion_test:gltf", { 0.1, -0.5, -0.3, 0.7, -0.1, -0.1 }, 0.005)
	assert_one_box("gabion_test:glb", { 0.1, -0.5, -0.3, 0.7, -0.1, -0.1 }, 0.005)
end)

t.test("glTF's skins and sparse accessors count, and a node that is scaled to nothing does not", function()
	assert_one_box("gabion_test:skinned", { 0.1, -0.5, -0.3, 0.7, -0.1, -0.1 }, 0.005)
end)

t.test("glTF's lines and strips are left out, as the engine leaves them out", function()
	assert_one_box("gabion_test:strip", { 0.1, -0.5, -0.3, 0.7, -0.1, -0.1 }, 0.005)
end)

t.test("B3D is not mirrored, follows its nodes' transforms, and is scaled by a tenth if it is animated", function()
	-- The unit cube, scaled by (0.2, 0.4, 0.6), turned so that x goes to z, then moved by (0.7, -0.5, -0.3).
	assert_one_box("gabion_test:b3d", { 0.1, -0.5, -0.3, 0.7, -0.1, -0.1 }, 0.005)
	assert_one_box("gabion_test:animated", { 0.1, -0.5, -0.3, 0.7, -0.1, -0.1 }, 0.005)
end)

t.test("of two models with one name, a later mod's wins, and one under textures over one under models", function()
	assert_one_box("gabion_test:replaced", { 0, 0, 0, 0.5, 0.5, 0.5 }, 0.01)
	assert_one_box("gabion_test:twice", { 0, 0, 0, 0.5, 0.5, 0.5 }, 0.01)
end)

t.test("a mesh that barely passes its node's reach gets no children", function()
	assert_one_box("gabion_test:two_high", { -0.515, -0.515, -0.258, 0.515, 1.45, 0.515 }, 0.02)
	t.equal(core.registered_nodes["gabion_test:two_high__child1"], nil)
end)

t.test("the boxes follow a later override of the model, or stay with a warning", function()
	assert_one_box("gabion_test:remodelled", { 0.2, -1, -0.6, 1.4, -0.2, -0.2 }, 0.005)
	t.contains(warnings[1], "gabion_test:remodelled keeps the boxes of its earlier model")
	local pos = t.plot()
	assert(gabion.place_node(pos, { name = "gabion_test:remodelled" }))
	t.equal(#t.nodes_near(pos), 1, "parts")
end)

t.test("an unknown option is named in one warning", function()
	t.contains(warnings[2], 'register_fitted_node has no option "max_box"')
	t.equal(#warnings, 2, "warnings")
end)

t.test("an OBJ with a BOM, CRLF, tabs, colours, exponents and negative indices is read", function()
	assert_one_box("gabion_test:untidy", { -0.5, -0.5, 0, 0.25, 0, 0.5 }, 0.005)
end)

t.test("a model that cannot be fitted is refused with the cause", function()
	for _, outcome in ipairs(outcomes) do
		t.contains(outcome[1], outcome[2])
	end
end)
