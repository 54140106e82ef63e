-- Times a server step with 20 idle, powered spans, and with 2,000. It wants a world to itself: see fence_benchmark.sh.
--
-- The time is the processor's, for the whole server: Gabion's Lua, and the engine's work on its nodes and entities.
-- Both sizes have the same map, the same active blocks and the same stand-in for a player.

local t = ...
local fence = gabion.fence

-- One round of the slowest periodic work, which is an ABM's.
local SECONDS = 5
-- For a changed map to be saved, and a fence to be drawn.
local SETTLE_SECONDS = 6
local SPAN, PER_ROW = 8, 40
local LOW, HIGH = vector.new(0, 8, 0), vector.new(PER_ROW * SPAN, 8, 49 * SPAN)
-- A pen, out of sight of the field.
local PEN = vector.new(-160, 8, 8)

local function build_line(count, pole_at)
	for index = 1, count do
		t.fence.build(pole_at(index - 1), pole_at(index))
	end
end

local function build_pen()
	build_line(20, function(index)
		local angle = index % 20 / 20 * 2 * math.pi
		return vector.round(vector.offset(PEN, 25 * math.cos(angle), 0, 25 * math.sin(angle)))
	end)
	assert(fence.set_powered(vector.offset(PEN, 25, 0, 0), true))
end

-- One line, to and fro.
local function build_field()
	build_line(1980, function(index)
		local row, place = math.floor(index / (PER_ROW + 1)), index % (PER_ROW + 1)
		return vector.offset(LOW, SPAN * (row % 2 == 0 and place or PER_ROW - place), 0, SPAN * row)
	end)
	assert(fence.set_powered(LOW, true))
	assert(fence.get_cables(vector.offset(LOW, 4, 0, 47 * SPAN))[1].live)
end

local function microseconds_per_step(each_step)
	-- The garbage of building is no part of a step.
	collectgarbage()
	local steps, started, deadline = 0, os.clock(), core.get_us_time() + SECONDS * 1e6
	repeat
		if each_step then
			each_step()
		end
		coroutine.yield()
		steps = steps + 1
	until core.get_us_time() >= deadline
	return (os.clock() - started) * 1e6 / steps
end

local function break_or_mend()
	local cable = fence.get_cables(vector.offset(PEN, 25, 0, 1))[1]
	assert((cable.broken and fence.mend_cable or fence.break_cable)(cable))
end

local function count_entities()
	local count = 0
	for _ in pairs(core.luaentities) do
		count = count + 1
	end
	return count
end

local function measure_all()
	t.fence.watch(PEN)
	-- The long step that built the fence does not count as time to settle.
	coroutine.yield()
	coroutine.yield()
	t.wait(SETTLE_SECONDS)
	assert(count_entities() >= 40 and not core.compare_block_status(LOW, "active"), "the scene is not set")
	local times = { microseconds_per_step() }
	t.activate(LOW, HIGH)
	t.wait(0.2)
	times[2] = microseconds_per_step()
	times[3] = microseconds_per_step(break_or_mend)
	return times
end

t.test("a step is timed with 20 idle, powered spans and with 2,000", function()
	t.generate(LOW, HIGH)
	t.activate(vector.offset(PEN, -64, 0, -64), vector.offset(PEN, 64, 0, 64))
	build_pen()
	local few = measure_all()
	t.each_position(vector.floor(LOW / 16) * 16, HIGH, 16, function(pos) core.forceload_free_block(pos, true) end)
	build_field()
	local many = measure_all()
	local titles = { "20 in sight, the rest not active", "20 in sight, all active", "the same, and an edit in each step" }
	for index, title in ipairs(titles) do
		t.say("     %s: 20 spans %d us a step, 2000 spans %d us (%.2fx)", title, few[index], many[index],
			many[index] / few[index])
	end
	local at_pen = count_entities()
	t.fence.watch((LOW + HIGH) / 2)
	t.wait(SETTLE_SECONDS)
	local amid = microseconds_per_step()
	t.say("     all active, and the player amid them, with %d entities drawn in place of %d: %d us (%.2fx)",
		count_entities(), at_pen, amid, amid / few[2])
end)
