-- An entity with a player's size and step height walks up fitted ramps.

local t = ...

local function definition(scale)
	return { drawtype = "mesh", mesh = "gabion_test_ramp.obj", paramtype2 = "facedir", visual_scale = scale }
end

-- ../run.sh bakes the first with the command, and ships it.
local ramps = { ["gabion_test:shipped_ramp"] = 0.75, ["gabion_test:fitted_ramp"] = gabion.native and 1 or nil }

core.register_entity("gabion_test:walker", {
	initial_properties = {
		physical = true, static_save = false, collisionbox = { -0.3, 0, -0.3, 0.3, 1.77, 0.3 }, stepheight = 0.6,
	},
	on_step = function(self)
		self.highest = math.max(self.highest or -math.huge, self.object:get_pos().y)
		self.object:set_velocity(vector.offset(self.heading * 4, 0, self.object:get_velocity().y, 0))
	end,
})

for name, scale in pairs(ramps) do
	gabion.register_fitted_node(name, definition(scale))

	t.test("a player's figure walks up " .. name .. " in each facing", function()
		local walkers = {}
		for facedir = 0, 3 do
			local heading, middle = t.mesh.turn(vector.new(0, 0, 1), facedir), t.plot()
			local pos = vector.offset(middle - heading * 4, 0, -6, 0)
			t.fill(vector.offset(middle, -7, -7, -7), vector.offset(middle, 7, -7, 7), "gabion_test:stone")
			core.set_node(pos, { name = name, param2 = facedir })
			local object = core.add_entity(pos - heading * 2, "gabion_test:walker")
			object:set_acceleration(vector.new(0, -10, 0))
			local walker = object:get_luaentity()
			walker.heading, walker.top = heading, pos.y + 7.5 * scale
			walkers[facedir + 1] = walker
		end
		for _, walker in ipairs(walkers) do
			t.wait_for("the last step", function() return walker.top - (walker.highest or 0) < 0.6 end)
			walker.object:remove()
		end
	end)
end
