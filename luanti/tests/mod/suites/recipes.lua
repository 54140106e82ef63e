-- Recipes, in a game whose materials the setting gabion_test.materials names: iron, copper, a charge and stone.

local t = ...

local iron, copper, charge, stone = unpack((core.settings:get("gabion_test.materials") or ""):split(" "))

local function crafted(width, items)
	return core.get_craft_result({ method = "normal", width = width, items = items }).item:to_string()
end

t.test("no part of a fence has hardness 0 in VoxeLibre and Mineclonia, where a touch would dig it", function()
	for name, def in pairs(core.registered_nodes) do
		assert(not (name:find("^gabion:") and def.groups.handy) or (def._mcl_hardness or 0) > 0, name)
	end
end)

if iron then
	t.test("poles, cables and energizers are crafted from " .. iron .. ", and take no other recipe's place", function()
		t.equal(crafted(1, { iron, iron, stone }), "gabion:pole 4")
		t.equal(crafted(3, { iron, copper, iron }), "gabion:cable 8")
		t.equal(crafted(3, { iron, copper, iron, iron, charge, iron, stone, stone, stone }), "gabion:energizer")
		for name in pairs(core.registered_items) do
			for _, recipe in ipairs(not name:find("^gabion:") and core.get_all_craft_recipes(name) or {}) do
				local items = {}
				for index = 1, 9 do
					local item = recipe.items[index] or ""
					items[index] = core.get_item_group(stone, item:match("^group:(.*)") or "") > 0 and stone or item
				end
				assert(not crafted(recipe.width, items):find("^gabion:"), "the recipe of " .. name .. " is taken")
			end
		end
	end)
else
	t.test("a game without the materials has no recipes", function()
		for _, name in ipairs({ "gabion:pole", "gabion:cable", "gabion:energizer" }) do
			t.equal(core.get_all_craft_recipes(name), nil, "recipes of " .. name)
		end
	end)
end
