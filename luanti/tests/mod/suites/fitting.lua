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
gabion.register_fitted_node("gabion_test:untidy", definition("gabion_test_untidy.obj"))

local function refusal(mesh, options, scale)
	return t.error_of(gabion.register_fitted_node, "gabion_test:refused", definition(mesh, scale), options)
end

local outcomes = {
	{ refusal("lost.obj"), "no mod has the model lost.obj" },
	{ refusal("../../../../../server.conf.obj"), "no mod has the model" },
	{ refusal("horse.b3d"), "only .obj, .gltf and .glb are read" },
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

t.test("an OBJ with a BOM, CRLF, tabs, colours, exponents and negative indices is read", function()
	assert_one_box("gabion_test:untidy", { -0.5, -0.5, 0, 0.25, 0, 0.5 }, 0.005)
end)

t.test("a model that cannot be fitted is refused with the cause", function()
	for _, outcome in ipairs(outcomes) do
		t.contains(outcome[1], outcome[2])
	end
end)
