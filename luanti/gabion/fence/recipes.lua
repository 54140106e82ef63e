-- Recipes from the materials of Minetest Game, VoxeLibre or Mineclonia. Their mods are in mod.conf, to load first.

local function first_item(...)
	for _, name in ipairs({ ... }) do
		-- This follows aliases.
		if core.registered_items[name] then
			return name
		end
	end
end

local iron = first_item("default:steel_ingot", "mcl_core:iron_ingot")
local copper = first_item("default:copper_ingot", "mcl_copper:copper_ingot") or iron
local charge = first_item("default:mese_crystal", "mcl_redstone:redstone", "mesecons:redstone")
local stone = core.get_modpath("mcl_core") and "group:cobble" or "group:stone"

if iron then
	core.register_craft({ output = "gabion:pole 4", recipe = { { iron }, { iron }, { stone } } })
	core.register_craft({ output = "gabion:cable 8", recipe = { { iron, copper, iron } } })
end

if iron and charge then
	core.register_craft({
		output = "gabion:energizer",
		recipe = { { iron, copper, iron }, { iron, charge, iron }, { stone, stone, stone } },
	})
end
