-- What a fence does by itself, and how little that is. fence_benchmark.lua gives the times.

local t = ...
local fence = gabion.fence

local function wait_for_length(middle, length)
	t.wait_for("the drawing", function() return math.abs(t.fence.drawn_length(middle) - length) < 0.01 end)
end

t.test("cables are drawn only in sight of a player, and again after their entities are removed", function()
	t.fence.watch()
	local middle = t.fence.straight()
	t.wait(1.2)
	t.equal(#t.fence.drawn(middle), 0, "lines with no player")
	t.fence.watch(vector.offset(middle, 60, 0, 0))
	wait_for_length(middle, 20)
	t.fence.drawn(middle)[1].object:remove()
	wait_for_length(middle, 20)
	t.fence.watch(vector.offset(middle, 90, 0, 0))
	wait_for_length(middle, 0)
end)

t.test("a span across map blocks is drawn whole, once they are active", function()
	local from, to = vector.new(3, 6312, 4), vector.new(28, 6316, 9)
	t.generate(from, to)
	t.fence.build(from, to)
	t.fence.watch(from)
	t.wait(1.2)
	t.activate(from, to)
	t.wait_for("the drawing", function()
		local length = t.fence.drawn_length(vector.new(8, 6312, 8)) + t.fence.drawn_length(vector.new(24, 6312, 8))
		return math.abs(length - 2 * vector.distance(from, to)) < 0.01
	end)
	t.fence.watch()
end)

t.test("what a VoxelManip took is made good when its block becomes active, or comes into sight", function()
	local site = vector.new(8, 6408, 8)
	local from, to = vector.offset(site, -4, 0, 0), vector.offset(site, 4, 0, 0)
	t.generate(site, site)
	t.fence.build(from, to)
	t.fence.overwrite(site, "air")
	t.activate(site, site)
	t.contains(core.get_node(site).name, "gabion:cable_wire")
	t.fence.overwrite(from, "air")
	t.fence.overwrite(to, "air")
	t.fence.watch(site)
	t.wait_for("the span to go", function() return #fence.get_cables(from, to) == 0 end)
	t.equal(core.get_node(site).name, "air")
	t.fence.watch()
end)

t.test("a pole gets its top back, and a top goes with its pole, when they come into sight", function()
	local middle, from, to = t.fence.straight()
	local from_top, to_top = vector.offset(from, 0, 1, 0), vector.offset(to, 0, 1, 0)
	t.fence.overwrite(from_top, "air")
	t.fence.overwrite(to, "air")
	t.fence.watch(middle)
	t.wait_for("the repair", function() return gabion.get_parent(from_top) and core.get_node(to_top).name == "air" end)
	t.fence.watch()
end)

t.test("no ABM of the mod runs on a pole", function()
	for _, abm in ipairs(core.registered_abms) do
		for _, name in ipairs(abm.mod_origin == "gabion" and abm.nodenames or {}) do
			for _, part in ipairs({ "gabion:pole", "gabion:pole__child1" }) do
				assert(name ~= part and core.get_item_group(part, name:match("^group:(.*)") or "") == 0, part)
			end
		end
	end
end)

-- Runs the mod's globalsteps for 2 seconds of its time, and counts their calls of the engine and of vectors.
local function count_calls()
	local function run()
		for _, step in ipairs(core.registered_globalsteps) do
			for _ = 1, core.callback_origins[step].mod == "gabion" and 8 or 0 do
				step(0.25)
			end
		end
	end
	-- The first run deals with the changes.
	run()
	local calls, originals = 0, { [core] = {}, [vector] = {} }
	for library, functions in pairs(originals) do
		for name, value in pairs(library) do
			if type(value) == "function" then
				functions[name] = value
				library[name] = function(...)
					calls = calls + 1
					return value(...)
				end
			end
		end
	end
	run()
	for library, functions in pairs(originals) do
		for name, value in pairs(functions) do
			library[name] = value
		end
	end
	return calls
end

t.test("idle, powered spans add no work to a step, and an entity adds little until it is near one", function()
	local site, far = vector.new(8, 6504, 8), vector.new(56, 6504, 8)
	t.activate(site, far)
	for _, entity in pairs(core.luaentities) do
		entity.object:remove()
	end
	t.fence.build(vector.offset(site, -7, 5, 7), vector.offset(site, 7, 5, 7))
	local before = count_calls()
	t.each_position(vector.offset(site, -7, -7, -7), vector.offset(site, 5, -1, 7), 2, function(pos)
		t.fence.build(pos, vector.offset(pos, 2, 0, 0))
		assert(fence.set_powered(pos, true))
	end)
	t.equal(count_calls(), before, "calls with 224 more spans")
	local probe = t.probe(far, vector.zero())
	local when_far = count_calls() - before
	probe:set_pos(vector.offset(site, 0, 3, 0))
	local when_near = count_calls() - before
	assert(when_far * 5 < when_near, ("%d calls for a far entity, %d for a near one"):format(when_far, when_near))
	probe:remove()
end)
