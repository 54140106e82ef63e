-- Times Gabion's paths beside the engine's find_path, between the same points of the same map.
-- The engine's path walks, so the points are on the ground. Times are the least of several runs.

local t = ...

local RUNS, SEARCH_DISTANCE = 15, 4

local function microseconds(repeats, find)
	local least = math.huge
	for _ = 1, RUNS do
		local start = core.get_us_time()
		for _ = 1, repeats do
			assert(find())
		end
		least = math.min(least, (core.get_us_time() - start) / repeats)
	end
	return least
end

local function compare(title, from, to)
	local options, area = { search_distance = SEARCH_DISTANCE }, nil
	local engine = microseconds(1, function()
		-- When the engine gives up on a long path, it returns one without points.
		return #core.find_path(from, to, SEARCH_DISTANCE, 1, 1, "A*_noprefetch") > 1
	end)
	local live = microseconds(1, function() return gabion.find_path(from, to, options) end)
	local bake = microseconds(1, function()
		area = gabion.bake_area(vector.subtract(from, SEARCH_DISTANCE), vector.add(to, SEARCH_DISTANCE))
		return area
	end)
	local baked = microseconds(10, function() return area:find_path(from, to) end)
	t.say("     %s: core.find_path %d us; gabion.find_path %d us (%.2fx); area:find_path %.1f us (%.1fx), bake %d us",
		title, engine, live, engine / live, baked, engine / baked, bake)
end

t.test("paths are timed beside the engine's", function()
	for index, side in ipairs({ 20, 40 }) do
		compare(("maze, %d nodes a side"):format(side), t.maze.build(t, vector.new(0, 10000 + 96 * index, 0), side))
	end
	local corner, random = vector.new(0, 11000, 0), PcgRandom(1)
	t.generate(vector.subtract(corner, 20), vector.add(corner, 70))
	t.fill(corner, vector.offset(corner, 50, 0, 50), "gabion_test:stone")
	for _ = 1, 200 do
		local foot = vector.offset(corner, random:next(3, 47), 1, random:next(3, 47))
		t.fill(foot, vector.offset(foot, 0, 5, 0), "gabion_test:stone")
	end
	compare("wood, 50 nodes a side", vector.add(corner, 1), vector.offset(corner, 49, 1, 49))
	compare("open ground, 49 nodes", vector.add(corner, 1), vector.offset(corner, 50, 1, 2))
end)
