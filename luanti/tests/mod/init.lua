-- Runs each test as a coroutine, one after another, so that a test can wait while the server steps.

local modpath = core.get_modpath("gabion_test")
local t = dofile(modpath .. "/kit.lua")
t.mode = core.settings:get("gabion_test.mode")
t.start = tonumber(core.settings:get("gabion_test.start"))
t.mesh = assert(loadfile(modpath .. "/mesh.lua"))(t)
t.terrain = assert(loadfile(modpath .. "/terrain.lua"))(t)
t.fence = assert(loadfile(modpath .. "/fence.lua"))(t)
t.maze = dofile(modpath .. "/maze.lua")

local queue = {}

function t.test(name, body)
	if t.start == 1 then
		queue[#queue + 1] = { name = name, body = body }
	end
end

function t.test_after_restart(name, body)
	if t.start == 2 then
		queue[#queue + 1] = { name = "after a restart, " .. name, body = body }
	end
end

local suites = (core.settings:get("gabion_test.suites") or ""):split(",")
if #suites == 0 then
	suites = t.mode == "plain" and { "api", "resting", "objects", "migration", "furniture", "ramps" }
		or { "cache", "api", "resting", "objects", "migration", "furniture", "ramps", "fitting",
			"fences", "fence_bends", "fence_power", "fence_upkeep", "recipes",
			"paths", "path_boxes", "live_paths", "followers", "benchmark" }
end
for _, suite in ipairs(suites) do
	assert(loadfile(modpath .. "/suites/" .. suite .. ".lua"))(t)
end

local current, failures = 1, 0

core.register_globalstep(function()
	local test = queue[current]
	if test then
		test.thread = test.thread or coroutine.create(test.body)
		local ok, problem = coroutine.resume(test.thread)
		if coroutine.status(test.thread) == "dead" then
			t.say("%s %s", ok and "ok  " or "FAIL", test.name)
			if not ok then
				failures = failures + 1
				t.say("     %s", debug.traceback(test.thread, tostring(problem)):gsub("%s*\n%s*", " | "))
			end
			current = current + 1
		end
	elseif current == #queue + 1 then
		current = current + 1
		local version = core.get_version()
		t.say("%s: %d tests, %s, on %s %s", failures == 0 and "all passed" or failures .. " FAILED", #queue, t.mode,
			version.project, version.string)
		core.request_shutdown()
	end
end)
