-- Runs the work that is spread over server steps, within one budget for each step.

local import = ...
local changes = import("path/changes")

local queue = {}

local BUDGET = 1000 * math.max(tonumber(core.settings:get("gabion.path_budget")) or 5, 1)
-- The microseconds that are left for the piece of work that is under way when the time is up.
local LAST_PIECE = 700
local ALLOWED = BUDGET - LAST_PIECE

local jobs, first, last = {}, 1, 0

local Job = {}
Job.__index = Job

function Job:cancel()
	self.thread, self.callback = nil, nil
end

local function append(job)
	last = last + 1
	jobs[last] = job
end

local function take_first()
	local job = jobs[first]
	jobs[first], first = nil, first + 1
	return job
end

-- Runs work(pause), and gives its two results to callback. A job that pauses with true goes on before any other.
function queue.add(work, callback)
	local job = setmetatable({ thread = coroutine.create(work), callback = callback, mod = core.get_last_run_mod() }, Job)
	append(job)
	return job
end

local function run_a_piece()
	local job = jobs[first]
	if not (job and job.thread) then
		return job and take_first()
	end
	local thread = job.thread
	local ok, result, detail = coroutine.resume(thread, coroutine.yield)
	if coroutine.status(thread) == "dead" then
		take_first()
		if not ok then
			error(debug.traceback(thread, tostring(result)), 0)
		end
		local callback = job.callback
		job:cancel()
		-- The engine blames this mod for an error.
		core.set_last_run_mod(job.mod)
		callback(result, detail)
		core.set_last_run_mod("gabion")
	elseif not result then
		append(take_first())
	end
	return true
end

local function read_a_change()
	for space in pairs(changes.listeners) do
		if space:catch_up() then
			return true
		end
	end
end

-- Changes come first, as followers steer by them, but they leave half of the time to the jobs.
local function work(spent)
	if spent <= ALLOWED / 2 then
		return read_a_change() or run_a_piece()
	end
	return run_a_piece() or read_a_change()
end

core.register_globalstep(function()
	local start, spent = core.get_us_time(), 0
	changes.deliver()
	while spent < ALLOWED and work(spent) do
		spent = core.get_us_time() - start
	end
end)

return queue
