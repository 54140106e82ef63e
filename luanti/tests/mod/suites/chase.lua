-- Fifty mobs chase a moving target for a minute, while nodes are dug and placed. chase_benchmark.sh runs this.
--
-- Half of them are not physical, so nothing but their paths keeps them out of walls. With version 1.0.0, which has no
-- followers, each calls gabion.find_path once a second, and nothing is asserted.

local t = ...
local terrain = t.terrain

local SECONDS, SPEED, MOB_COUNT, EDITS_A_SECOND = 60, 4, 50, 20
local MIDDLE, EXTENT, HEIGHT = vector.new(8, 8, 8), 31, 12
local STONE = { name = "gabion_test:stone" }
local BAT = { width = 0.6, height = 0.4, avoid = { "group:water" } }
local KINDS = {
	BAT, BAT, { width = 0.6, height = 1.7, avoid = { "group:water" } },
	{ width = 0.6, height = 0.4, through = { "group:water" } }, { width = 0.8, height = 0.8, through = { "group:water" } },
}
local has_followers = gabion.new_follower ~= nil

local random, mobs, target = PcgRandom(1), {}, MIDDLE

-- Processor time, which unlike the clock stands still while other programs run.
local function microseconds()
	return os.clock() * 1e6
end

-- Microseconds of the present step: in the mod's own globalsteps, and in the calls that mobs make.
local in_queue, in_calls = 0, 0

for index, step in ipairs(core.registered_globalsteps) do
	if core.callback_origins[step].mod == "gabion" then
		core.registered_globalsteps[index] = function(dtime)
			local start = microseconds()
			step(dtime)
			in_queue = in_queue + microseconds() - start
		end
		core.callback_origins[core.registered_globalsteps[index]] = core.callback_origins[step]
	end
end

local function timed(call, ...)
	local start = microseconds()
	local result = call(...)
	in_calls = in_calls + microseconds() - start
	return result
end

local function fly_as_in_version_1(mob, dtime)
	local pos = mob.object:get_pos()
	mob.wait = mob.wait - dtime
	if mob.wait <= 0 then
		mob.wait = mob.wait + 1
		mob.points = timed(gabion.find_path, pos, target, { radius = mob.kind.width / 2 }) or mob.points
	end
	while mob.points and mob.points[1] and vector.distance(pos, mob.points[1]) < 0.05 do
		table.remove(mob.points, 1)
	end
	local way = mob.points and mob.points[1] and mob.points[1] - pos or vector.new(0, 0, 0)
	mob.object:set_velocity(vector.normalize(way) * math.min(SPEED, vector.length(way) / dtime))
end

core.register_entity("gabion_test:chaser", {
	initial_properties = { static_save = false, collide_with_objects = false },
	on_step = function(self, dtime)
		if has_followers then
			timed(self.follower.step, self.follower, target, dtime)
		else
			fly_as_in_version_1(self, dtime)
		end
	end,
})

local function at(x, y, z)
	return vector.offset(MIDDLE, x, y, z)
end

local function somewhere(low_y, high_y)
	return at(random:next(-EXTENT + 1, EXTENT - 1), random:next(low_y, high_y), random:next(-EXTENT + 1, EXTENT - 1))
end

-- A lake four nodes deep, with banks across it, pillars, and roofed huts with doors.
local function build_scene()
	t.activate(at(-EXTENT, -5, -EXTENT), at(EXTENT, HEIGHT, EXTENT))
	t.generate(at(-EXTENT - 20, -25, -EXTENT - 20), at(EXTENT + 20, HEIGHT + 20, EXTENT + 20))
	t.fill(at(-EXTENT, -5, -EXTENT), at(EXTENT, HEIGHT, EXTENT), STONE.name)
	t.fill(at(-EXTENT + 1, 0, -EXTENT + 1), at(EXTENT - 1, HEIGHT - 1, EXTENT - 1), "air")
	t.fill(at(-EXTENT + 1, -4, -EXTENT + 1), at(EXTENT - 1, -1, EXTENT - 1), terrain.WATER)
	for z = -20, 20, 10 do
		local from = z % 20 == 0 and -EXTENT or -EXTENT + 16
		t.fill(at(from, -4, z), at(from + 2 * EXTENT - 16, -1, z + 1), STONE.name)
	end
	for _ = 1, 120 do
		local foot = somewhere(-4, -4)
		t.fill(foot, vector.offset(foot, 0, random:next(5, 15), 0), STONE.name)
	end
	for _ = 1, 14 do
		local corner = vector.subtract(somewhere(3, 3), 3)
		t.fill(corner, vector.offset(corner, 5, 5, 5), STONE.name)
		t.fill(vector.add(corner, 1), vector.add(corner, 4), "air")
		for _, side in ipairs({ 0, 5 }) do
			core.remove_node(vector.offset(corner, 2, 2, side))
			core.set_node(vector.offset(corner, 2, 1, side), { name = terrain.DOOR, param2 = 1 })
		end
	end
end

local function release_mobs()
	for index = 1, MOB_COUNT do
		local kind, pos = KINDS[index % #KINDS + 1]
		repeat
			pos = kind.through and somewhere(-3, -2) or somewhere(2, 8)
		until not terrain.obstacle(pos, pos, kind, -0.1)
		local mob = core.add_entity(pos, "gabion_test:chaser"):get_luaentity()
		local x, y = kind.width / 2, kind.height / 2
		mob.is_physical = index % 2 == 0
		mob.object:set_properties({ collisionbox = { -x, -y, -x, x, y, x }, physical = mob.is_physical })
		mob.kind, mob.last, mob.flown, mob.nearest, mob.wait = kind, pos, 0, math.huge, index / MOB_COUNT
		mob.follower = has_followers
			and gabion.new_follower(mob.object, { speed = SPEED, through = kind.through, avoid = kind.avoid })
		mobs[index] = mob
	end
end

local placed = {}

-- Puts a node in some mob's way, but not so near to any that it has no step in which to stop; or digs one.
local function edit()
	if #placed > 100 then
		local dug = table.remove(placed, random:next(1, #placed))
		return core.set_node(dug, { name = dug.y < MIDDLE.y and terrain.WATER or "air" })
	end
	local mob = mobs[random:next(1, #mobs)]
	local pos = vector.round(mob.last + vector.normalize(mob.object:get_velocity()) * 4)
	for _, other in ipairs(mobs) do
		if vector.distance(other.last, pos) < 3 + other.kind.height / 2 then
			pos = somewhere(-4, 6)
		end
	end
	for _, other in ipairs(mobs) do
		if vector.distance(other.last, pos) < 3 + other.kind.height / 2 then
			return
		end
	end
	if not core.registered_nodes[core.get_node(pos).name].walkable then
		core.set_node(pos, terrain.CLUTTER[random:next(1, #terrain.CLUTTER)])
		placed[#placed + 1] = pos
	end
end

-- Counts the mobs whose last move went through a solid node, and the fish whose did through air.
local function count_strays(strays)
	for _, mob in ipairs(mobs) do
		local pos = mob.object:get_pos()
		-- A physical one may have slid round a corner.
		local obstacle = terrain.obstacle(mob.is_physical and pos or mob.last, pos, mob.kind, 0.01)
		if obstacle then
			local kind = core.registered_nodes[core.get_node(obstacle).name].walkable and "solid" or "dry"
			strays[kind] = strays[kind] + 1
			if has_followers then
				t.say("     from %s to %s, a mob met %s", tostring(mob.last), tostring(pos), tostring(obstacle))
			end
		end
		local aim = mob.kind.through and vector.new(target.x, pos.y, target.z) or target
		mob.nearest = math.min(mob.nearest, vector.distance(pos, aim))
		mob.flown, mob.last = mob.flown + vector.distance(mob.last, pos), pos
	end
end

local function summary(times)
	local sum = 0
	for _, time in ipairs(times) do
		sum = sum + time
	end
	table.sort(times)
	return sum / #times / 1000, times[math.ceil(#times * 0.99)] / 1000, times[#times] / 1000
end

t.test("fifty mobs chase a moving target for a minute, while nodes are dug and placed", function()
	build_scene()
	-- The engine takes a step or two to clear up after so many edits.
	t.wait(1)
	release_mobs()
	local strays, totals, queued, edits = { solid = 0, dry = 0 }, {}, {}, 0
	local start, seconds = core.get_us_time(), 0
	in_queue, in_calls = 0, 0
	while seconds < SECONDS do
		coroutine.yield()
		totals[#totals + 1], queued[#queued + 1], in_queue, in_calls = in_queue + in_calls, in_queue, 0, 0
		seconds = (core.get_us_time() - start) / 1e6
		target = at(26 * math.sin(seconds / 6), 4 + 3 * math.sin(seconds / 2), 26 * math.sin(seconds / 9 + 1))
		count_strays(strays)
		while edits < seconds * EDITS_A_SECOND do
			edits = edits + 1
			edit()
		end
	end
	local flown, arrived = math.huge, 0
	for _, mob in ipairs(mobs) do
		flown, arrived = math.min(flown, mob.flown), arrived + (mob.nearest < 4 and 1 or 0)
	end
	t.say("     %d steps; each mob flew %d nodes or more, and %d came within 4 of the target", #totals, flown, arrived)
	t.say("     moves through a solid node: %d; out of the water: %d", strays.solid, strays.dry)
	t.say("     Gabion's time in a step: mean %.3f ms, 99th percentile %.3f ms, worst %.3f ms", summary(totals))
	if has_followers then
		t.say("     of that, under the budget of 5 ms: mean %.3f ms, 99th percentile %.3f ms, worst %.3f ms", summary(queued))
		t.equal(strays.solid + strays.dry, 0, "moves through a solid node or out of the water")
		assert(flown > SECONDS * SPEED / 4 and arrived > MOB_COUNT / 2, "the mobs should keep up the chase")
	end
end)
