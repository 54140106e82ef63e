-- The example object. To bake it again: gabion boxes models/gabion_lookout.obj -o data/lookout.box

local import = ...

local S = core.get_translator("gabion")

import("object/api").register_node("gabion:lookout", "lookout.box", {
	description = S("Lookout"),
	drawtype = "mesh",
	mesh = "gabion_lookout.obj",
	tiles = { "gabion_stones.png" },
	paramtype2 = "facedir",
	sunlight_propagates = true,
	wield_scale = { x = 0.25, y = 0.25, z = 0.25 },
	groups = { cracky = 2, oddly_breakable_by_hand = 1 },
}, true)
