-- Answers one query in a space. It reads no more than the answer needs: the ends, the straight line, then ever more.
--
-- A query is {from, to, agent, snap, partial, low, high}; the last two bound what may be read for it.
-- `pause` is called after each short piece of work, with true if an edit of the chart would undo the work so far.

local import = ...
local ends = import("path/ends")
local Space = import("path/space")

local trip = {}

-- The straight line is read and tested in stretches of this many nodes.
local STRETCH = 16
-- A path is first looked for this near to the box of its ends, and then so many times as far each time.
local FIRST_MARGIN, MARGIN_GROWTH = 2, 3
-- The search ends there if the path is at most this many times as long as any that goes further out.
local GOOD_ENOUGH = 1.2
-- With no more tiles than this left to bake, that is not worth the tries.
local FEW_TILES = 4
-- A search that the map's changes have undone this often no longer pauses.
local MAX_RESTARTS = 4

local function is_in_sight(space, query, pause)
	local stretches, reached = math.floor(vector.distance(query.from, query.to) / STRETCH) + 1, query.from
	for index = 1, stretches do
		local point = index == stretches and query.to or query.from + (query.to - query.from) * (index / stretches)
		space:read(reached, point, query.agent.reach, pause)
		if not space.native:is_clear(query.agent, reached, point) then
			return false
		end
		reached = point
	end
	return true
end

local function search_once(space, query, is_last_try, pause)
	local start, goal = ends.choose(space, query, is_last_try, pause)
	if not start then
		return nil, goal
	end
	local running = space.native:search(query.agent, start.point, start.place, goal.place, goal.point)
	local status, points
	repeat
		pause(true)
		status, points = running:step()
	until status
	running:close()
	if not points then
		return nil, "outdated"
	end
	for index, point in ipairs(points) do
		points[index] = vector.copy(point)
	end
	return points, vector.distance(goal.point, query.to) <= query.snap and "found" or "partial"
end

local function search(space, query, is_last_try, pause)
	for restarts = 1, MAX_RESTARTS + 1 do
		local points, status = search_once(space, query, is_last_try, pause)
		if status ~= "outdated" then
			return points, status
		end
		pause = restarts < MAX_RESTARTS and pause or Space.at_once
		-- The route may have gone through a part of the chart that was not up to date.
		while space.native:refresh(query.agent, space.low, space.high) do
			pause()
		end
	end
	return nil, "unreachable"
end

local function length_of(points)
	local length = 0
	for index = 2, #points do
		length = length + vector.distance(points[index - 1], points[index])
	end
	return length
end

-- Tries ever larger parts of the query's box, for a path that none outside the part could be much shorter than.
-- Gives up at once, with the status, if an end is blocked.
local function search_near_line(space, query, pause)
	local low, high = vector.sort(query.from, query.to)
	local margin = FIRST_MARGIN
	while true do
		local around = margin + query.snap + query.agent.reach
		local part_low = vector.combine(vector.subtract(low, around), query.low, math.max)
		local part_high = vector.combine(vector.add(high, around), query.high, math.min)
		if part_low == query.low and part_high == query.high then
			return nil
		end
		space:prepare(query.agent, part_low, part_high, pause)
		local points, status = search(space, query, false, pause)
		local way_round = math.sqrt(vector.distance(query.from, query.to) ^ 2 + (2 * margin) ^ 2)
		if points and length_of(points) <= GOOD_ENOUGH * way_round or not points and status ~= "unreachable" then
			return points, status
		end
		margin = margin * MARGIN_GROWTH
	end
end

local function find(space, query, pause)
	local start_problem, goal_problem
	query.from, start_problem = ends.settle(space, query.agent, query.from, "start_blocked", pause)
	if start_problem and query.snap == 0 then
		return nil, start_problem
	elseif query.is_far then
		goal_problem = "outside"
	else
		query.to, goal_problem = ends.settle(space, query.agent, query.to, "goal_blocked", pause)
	end
	if goal_problem and query.snap == 0 and not query.partial then
		return nil, goal_problem
	elseif not (start_problem or goal_problem) and is_in_sight(space, query, pause) then
		return { query.from, query.to }, "found"
	end
	if not (query.is_far or space.is_whole and space.native:outdated_tiles(query.agent) <= FEW_TILES) then
		local points, status = search_near_line(space, query, pause)
		if points or status == "start_blocked" or status == "goal_blocked" and not query.partial then
			return points, status
		end
	end
	space:prepare(query.agent, query.low, query.high, pause)
	return search(space, query, true, pause)
end

-- Returns the points or nil, and the status.
function trip.find(space, query, pause)
	local from, to = query.from, query.to
	local points, status = find(space, query, pause)
	if points then
		points[1] = points[1] == query.from and from or points[1]
		points[#points] = points[#points] == query.to and to or points[#points]
	end
	return points, status
end

return trip
