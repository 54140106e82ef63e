-- Entities that follow paths. The chase of fifty is in chase.lua.

local t = ...
local terrain = t.terrain

local STONE = "gabion_test:stone"
local SIZE = { width = 0.6, height = 1.7 }

-- Its position is at its feet. It is not physical, so only its follower keeps it out of walls.
core.register_entity("gabion_test:ghost", {
	initial_properties = { collisionbox = { -0.3, 0, -0.3, 0.3, 1.7, 0.3 }, static_save = false },
	on_step = function(self, dtime)
		self.status = self.target and self.follower:step(self.target, dtime)
		local middle = vector.offset(self.object:get_pos(), 0, SIZE.height / 2, 0)
		self.touched = self.touched or terrain.obstacle(middle, middle, SIZE, 0.01)
	end,
})

-- A closed room, split by a wall with a doorway at either end. Returns an area of it, and a place on either side.
local function build_room()
	local middle = t.plot()
	t.fill(vector.offset(middle, -6, -1, -6), vector.offset(middle, 6, 3, 6), STONE)
	t.fill(vector.offset(middle, -5, 0, -5), vector.offset(middle, 5, 2, 5), "air")
	t.fill(vector.offset(middle, -5, 0, 0), vector.offset(middle, 5, 2, 0), STONE)
	local doors = { vector.offset(middle, -4, 0, 0), vector.offset(middle, 4, 0, 0) }
	for _, door in ipairs(doors) do
		core.remove_node(vector.offset(door, 0, 1, 0))
		core.set_node(door, { name = terrain.DOOR, param2 = 1 })
	end
	return middle, doors, vector.offset(middle, -3, -0.5, -5), vector.offset(middle, -2, -0.5, 4)
end

local function release(from, target, new_follower)
	local ghost = core.add_entity(from, "gabion_test:ghost"):get_luaentity()
	ghost.follower, ghost.target = new_follower(ghost.object, { speed = 5 }), target
	return ghost
end

local function lag(seconds)
	local busy_until = core.get_us_time() + seconds * 1e6
	repeat until core.get_us_time() >= busy_until
end

local function await(ghost, status)
	t.wait_for(status, function() return ghost.status == status end)
end

t.test("a follower takes the other door when one is shut before it, and waits while both are", function()
	for _, has_area in ipairs({ false, true }) do
		local middle, doors, from, to = build_room()
		local area = has_area and gabion.bake_area(vector.subtract(middle, 6), vector.add(middle, 6), { live = true })
		local ghost = release(from, to, area and function(...) return area:new_follower(...) end or gabion.new_follower)
		await(ghost, "moving")
		core.swap_node(doors[1], { name = terrain.DOOR })
		await(ghost, "arrived")
		assert(vector.distance(ghost.object:get_pos(), to) < 0.01, "it should be at the target")

		core.swap_node(doors[2], { name = terrain.DOOR })
		ghost.target = from
		await(ghost, "blocked")
		t.equal(vector.length(ghost.object:get_velocity()), 0, "its speed")
		core.swap_node(doors[1], { name = terrain.DOOR, param2 = 1 })
		await(ghost, "arrived")
		assert(vector.distance(ghost.object:get_pos(), from) < 0.01, "it should be back")
		t.equal(ghost.touched, nil, "the node that it was in")
		ghost.object:remove()
	end
end)

t.test("a follower stays out of walls through long server steps, comes back when pushed, and can be stopped", function()
	local _, _, from, to = build_room()
	local ghost, steps = release(from, to, gabion.new_follower), 0
	ghost.follower.speed = 8
	t.wait_for("its arrival", function()
		steps = steps + 1
		lag(steps % 6 == 0 and 0.3 or 0)
		return ghost.status == "arrived"
	end)
	t.equal(ghost.touched, nil, "the node that it was in")

	ghost.object:set_pos(vector.offset(to, 5, 0, 1.4))
	await(ghost, "moving")
	await(ghost, "arrived")
	assert(vector.distance(ghost.object:get_pos(), to) < 0.01, "it should have left the wall, for the target")

	ghost.target = from
	await(ghost, "moving")
	ghost.target = nil
	ghost.follower:stop()
	t.equal(vector.length(ghost.object:get_velocity()), 0, "its speed")
	ghost.object:remove()
	t.equal(ghost.follower:step(from, 0.1), "blocked", "once the entity is gone")
end)

t.test("a follower on a long way round turns back to a door that has opened", function()
	local _, doors, from, to = build_room()
	core.swap_node(doors[1], { name = terrain.DOOR })
	local ghost = release(from, to, gabion.new_follower)
	ghost.follower.speed = 0.3
	await(ghost, "moving")
	assert(ghost.object:get_velocity().x > 0, "it should set out for the open door")
	core.swap_node(doors[1], { name = terrain.DOOR, param2 = 1 })
	t.wait_for("its turn", function() return ghost.object:get_velocity().x < 0 end)
	assert(ghost.object:get_pos().z < doors[1].z, "it should not have passed the wall")
	ghost.object:remove()
end)

t.test("no long step takes a follower past a wall that was just built", function()
	for _, physical in ipairs({ false, true }) do
		local middle, _, from = build_room()
		from = vector.offset(from, -1, 0, 1)
		local ghost = release(from, vector.offset(from, 8, 0, 0), gabion.new_follower)
		ghost.object:set_properties({ physical = physical })
		await(ghost, "moving")
		local wall = math.floor(ghost.object:get_pos().x + 2.5) - middle.x
		t.fill(vector.offset(middle, wall, 0, -5), vector.offset(middle, wall, 2, 5), STONE)
		coroutine.yield()
		lag(0.8)
		await(ghost, "blocked")
		assert(ghost.object:get_pos().x < middle.x + wall, "it should be on its own side")
		ghost.object:remove()
	end
end)

t.test("a follower arrives at a player's feet in spite of gravity, but not at a target behind a door", function()
	local _, doors, from, to = build_room()
	local ghost = release(from, vector.offset(to, 0, -SIZE.height / 2, 0), gabion.new_follower)
	ghost.object:set_acceleration(vector.new(0, -10, 0))
	await(ghost, "arrived")
	t.equal(core.deserialize(core.serialize({ follower = ghost.follower })).follower.speed, 5, "once serialized")
	for _, door in ipairs(doors) do
		core.swap_node(door, { name = terrain.DOOR })
	end
	ghost.target = vector.offset(doors[1], 0, -0.5, -0.85)
	await(ghost, "blocked")
	assert(vector.distance(ghost.object:get_pos(), ghost.target) < 1, "it should be at the door")
	ghost.object:remove()
end)

t.test("a long fish swims up a narrow channel, and a stranded one stays out of a closed tank", function()
	local middle = t.plot()
	t.fill(vector.offset(middle, -6, -1, -1), vector.offset(middle, 6, 1, 1), STONE)
	t.fill(vector.offset(middle, -5, 0, 0), vector.offset(middle, 5, 0, 0), terrain.WATER)
	core.set_node(vector.offset(middle, 0, 1, 0), { name = terrain.SLAB })
	local starts = { arrived = vector.offset(middle, -4, 0, 0), blocked = vector.offset(middle, 0, 1.25, 0) }
	for status, from in pairs(starts) do
		local fish = core.add_entity(from, "gabion_test:ghost"):get_luaentity()
		fish.object:set_properties({ collisionbox = { -0.7, -0.2, -0.2, 0.7, 0.2, 0.2 } })
		fish.follower = gabion.new_follower(fish.object, { through = { "group:water" } })
		fish.target = vector.offset(middle, 4, 0, 0)
		await(fish, status)
		assert(vector.distance(fish.object:get_pos(), status == "arrived" and fish.target or from) < 0.01, status)
		fish.object:remove()
	end
end)

t.test("the example bat and fish wander, each in its own element", function()
	local middle = t.plot()
	t.fill(vector.subtract(middle, 6), vector.add(middle, 6), STONE)
	t.fill(vector.subtract(middle, 5), vector.add(middle, 5), "air")
	t.fill(vector.subtract(middle, 5), vector.offset(middle, 5, -1, 5), terrain.WATER)
	local mobs = {}
	for name, height in pairs({ ["gabion:bat"] = 2, ["gabion:fish"] = -3 }) do
		local pos = vector.offset(middle, 0, height, 0)
		mobs[#mobs + 1] = { object = core.add_entity(pos, name), last = pos, flown = 0, swims = height < 0 }
	end
	t.wait_for("both to wander", function()
		for _, mob in ipairs(mobs) do
			local pos = mob.object:get_pos()
			mob.flown, mob.last = mob.flown + vector.distance(mob.last, pos), pos
			assert(mob.swims and pos.y < middle.y - 0.69 or not mob.swims and pos.y > middle.y - 0.31, "it left its element")
		end
		return mobs[1].flown > 10 and mobs[2].flown > 10
	end)
	for _, mob in ipairs(mobs) do
		mob.object:remove()
	end
end)
