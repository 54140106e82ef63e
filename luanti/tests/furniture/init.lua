-- Furniture that does what real mods do. Each callback notes its name in the table `calls` of the bench's definition.

local calls = {}

local function note(name)
	return function() calls[#calls + 1] = name end
end

local function register(name, model, def)
	def.drawtype, def.mesh = "mesh", "furniture_" .. model .. ".obj"
	def.paramtype2 = def.paramtype2 or "facedir"
	def.groups = { choppy = 1, flammable = 2, seat = 1 }
	core.register_node("furniture:" .. name, def)
end

core.register_craftitem("furniture:cushion", {})

register("bench", "bench", {
	_calls = calls,
	paramtype2 = "colorfacedir",
	selection_box = { type = "fixed", fixed = { -0.5, -0.5, -0.5, 0.5, 0.25, 0.5 } },
	drop = { items = { { items = { "furniture:bench", "furniture:cushion" } } } },
	on_construct = function(pos)
		note("construct")()
		core.get_meta(pos):get_inventory():set_size("main", 1)
	end,
	after_place_node = function(pos, placer)
		note("place")()
		core.get_meta(pos):set_string("owner", placer:get_player_name())
	end,
	can_dig = function(pos) return core.get_meta(pos):get_inventory():is_empty("main") end,
	preserve_metadata = function(_, _, fields)
		for key, value in pairs(fields) do
			note(key .. "=" .. value)()
		end
	end,
	on_destruct = note("destruct"),
	after_dig_node = note("dug"),
})
core.register_alias("furniture:seat", "furniture:bench")

register("wardrobe", "wardrobe", { on_destruct = note("destruct") })

-- A gate has two states, and only the closed one is long.
local function swap_to(name)
	return function(pos, node) core.swap_node(pos, { name = name, param2 = node.param2 }) end
end
register("gate", "bench", { on_rightclick = swap_to("furniture:gate_open") })
register("gate_open", "wardrobe", { on_rightclick = swap_to("furniture:gate") })

-- A table wants the row beside it free, and clears it.
register("table", "bench", {
	after_place_node = function(pos)
		for x = 1, 4 do
			local place = vector.offset(pos, x, 0, 0)
			note(core.get_node(place).name)()
			core.set_node(place, { name = "air" })
		end
	end,
})

register("couch", "bench", {})
register("stool", "wardrobe", {})
register("curtain", "wardrobe", { walkable = false })
register("globe", "wardrobe", { paramtype2 = "degrotate" })
