-- Answers one query in a space. It reads no more than the answer needs: the ends, the straight line, then ever more.
--
-- A query is {from, to, agent, snap, partial, low, high}; the last two bound what may be read for it.
-- `pause` is called after each short piece of work, with true if an edit of the chart would undo the work so far.

local trip = {}

-- How much further a station may be than the nearest free place.
local STATION_SLACK = 0.5
-- The straight line is read and tested in stretches of this many nodes.
local STRETCH = 16
-- A partial path ends near its goal, as a rule. If not, the space is looked through in cubes of the second size.
local NEAR_GOAL, CUBE = 3, 32
-- A path is first looked for this near to the box of its ends, and then so many times as far each time.
local FIRST_MARGIN, MARGIN_GROWTH = 2, 3
-- The search ends there if the path is at most this many times as long as any that goes further out.
local GOOD_ENOUGH = 1.2
-- A search that the map's changes have undone this often no longer pauses.
local MAX_RESTARTS = 4
-- Twice the distance that the C++ side keeps a point from a box.
local NUDGES = { 0, 1 / 128, -1 / 128 }

function trip.at_once() end

local function reach_of(agent)
	return math.max(agent.width / 2, agent.height / 2, agent.depth / 2, agent.radius)
end

local function read_around(space, agent, from, to, pause)
	local low, high = vector.sort(from, to)
	space:read(vector.subtract(low, reach_of(agent)), vector.add(high, reach_of(agent)), pause)
end

-- Why the agent cannot be at a point, or nil.
local function hindrance(space, agent, point, if_blocked, pause)
	if not space:holds(point) then
		return "outside"
	end
	read_around(space, agent, point, point, pause)
	return not space.native:is_clear(agent, point, point, true) and if_blocked or nil
end

local function is_in_sight(space, query, pause)
	local stretches, reached = math.floor(vector.distance(query.from, query.to) / STRETCH) + 1, query.from
	for index = 1, stretches do
		local point = query.from + (query.to - query.from) * (index / stretches)
		read_around(space, query.agent, reached, point, pause)
		if not space.native:is_clear(query.agent, reached, point) then
			return false
		end
		reached = point
	end
	return true
end

-- An end of a path is a point, and a place among the stations from which the agent can fly straight to it.
local function end_towards(space, agent, place, wanted)
	local way = math.max(vector.distance(place, wanted), STATION_SLACK)
	local limit = vector.add(place, vector.subtract(wanted, place) * (STATION_SLACK / way))
	return { place = place, point = vector.copy(space.native:farthest_clear(agent, place, limit)) }
end

-- The end at a point, or else the nearest one within reach.
local function end_near(space, agent, point, reach)
	local place, region = space.native:anchor(agent, point)
	if place then
		return { place = place, point = point, region = region }
	end
	place = reach > 0 and space.native:nearest(agent, point, reach + STATION_SLACK)
	local moved = place and end_towards(space, agent, place, point)
	return moved and vector.distance(moved.point, point) <= reach and moved or nil
end

local function region_of(space, agent, an_end)
	return (select(2, space.native:anchor(agent, an_end.place)))
end

-- Two ends that a path joins, each within the query's snap of its own.
local function snap_ends(space, query, start, goal)
	local function origin(an_end, point)
		return an_end.point == point and an_end.place or point
	end
	local agent, from, to = query.agent, origin(start, query.from), origin(goal, query.to)
	local new_from, new_to = space.native:snap(agent, from, to, query.snap + STATION_SLACK)
	local function moved(an_end, place, point)
		an_end = vector.equals(place, an_end.place) and an_end or end_towards(space, agent, place, point)
		return vector.distance(an_end.point, point) <= query.snap and an_end or nil
	end
	if new_from then
		return moved(start, new_from, query.from), moved(goal, new_to, query.to)
	end
end

-- The end that is nearest to the goal, of those that the start can reach.
local function nearest_reachable(space, query, start, pause)
	local agent, to, best = query.agent, query.to, start.place
	local region = region_of(space, agent, start)
	local function look_in(low, high)
		local nearest = vector.combine(vector.combine(to, low, math.max), high, math.min)
		if region and vector.distance(nearest, to) < vector.distance(best, to) then
			local place = space.native:nearest_in(agent, region, to, low, high)
			best = place and vector.distance(place, to) < vector.distance(best, to) and place or best
			pause(true)
			-- An edit of the chart may have renumbered the regions.
			region = region_of(space, agent, start)
		end
	end
	look_in(vector.subtract(to, NEAR_GOAL), vector.add(to, NEAR_GOAL))
	if vector.distance(best, to) > NEAR_GOAL then
		for z = query.low.z - 0.5, query.high.z, CUBE do
			for y = query.low.y - 0.5, query.high.y, CUBE do
				for x = query.low.x - 0.5, query.high.x, CUBE do
					look_in(vector.new(x, y, z), vector.new(x + CUBE, y + CUBE, z + CUBE))
				end
			end
		end
	end
	return end_towards(space, agent, best, to)
end

-- The two ends, or else nil and the reason. Only the last try may move an end for want of a way to it.
local function choose_ends(space, query, is_last_try, pause)
	local agent = query.agent
	local start = end_near(space, agent, query.from, query.snap)
	if not start then
		return nil, hindrance(space, agent, query.from, "start_blocked", trip.at_once) or "unreachable"
	end
	local goal = end_near(space, agent, query.to, query.snap)
	if goal and (start.region or region_of(space, agent, start)) == (goal.region or region_of(space, agent, goal)) then
		return start, goal
	elseif is_last_try and query.partial then
		return start, nearest_reachable(space, query, start, pause)
	elseif not goal then
		return nil, hindrance(space, agent, query.to, "goal_blocked", trip.at_once) or "unreachable"
	elseif is_last_try and query.snap > 0 then
		start, goal = snap_ends(space, query, start, goal)
		if start and goal then
			return start, goal
		end
	end
	return nil, "unreachable"
end

local function search_once(space, query, is_last_try, pause)
	local start, goal = choose_ends(space, query, is_last_try, pause)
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
		pause = restarts < MAX_RESTARTS and pause or trip.at_once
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
		local around = margin + query.snap + reach_of(query.agent)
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
	local start_problem = hindrance(space, query.agent, query.from, "start_blocked", pause)
	if start_problem and query.snap == 0 then
		return nil, start_problem
	end
	local goal_problem = query.is_far and "outside" or hindrance(space, query.agent, query.to, "goal_blocked", pause)
	if goal_problem and query.snap == 0 and not query.partial then
		return nil, goal_problem
	elseif not (start_problem or goal_problem) and is_in_sight(space, query, pause) then
		return { query.from, query.to }, "found"
	end
	if not (query.is_far or space.is_whole and query.agent == space.agent) then
		local points, status = search_near_line(space, query, pause)
		if points or status == "start_blocked" or status == "goal_blocked" and not query.partial then
			return points, status
		end
	end
	space:prepare(query.agent, query.low, query.high, pause)
	return search(space, query, true, pause)
end

-- A point on a box's face, such as an entity's feet, stands for a free one just beside it.
local function off_face(space, agent, point, pause)
	if reach_of(agent) > 0 or hindrance(space, agent, point, "blocked", pause) ~= "blocked" then
		return point
	end
	for _, x in ipairs(NUDGES) do
		for _, z in ipairs(NUDGES) do
			for _, y in ipairs(NUDGES) do
				local beside = vector.offset(point, x, y, z)
				if space.native:is_clear(agent, beside, beside) then
					return beside
				end
			end
		end
	end
	return point
end

-- Returns the points or nil, and the status.
function trip.find(space, query, pause)
	local from, to = query.from, query.to
	query.from = off_face(space, query.agent, from, pause)
	query.to = query.is_far and to or off_face(space, query.agent, to, pause)
	local points, status = find(space, query, pause)
	if points then
		points[1] = points[1] == query.from and from or points[1]
		points[#points] = points[#points] == query.to and to or points[#points]
	end
	return points, status
end

function trip.nearest_free(space, agent, point)
	local around = NEAR_GOAL + STATION_SLACK + reach_of(agent)
	space:prepare(agent, vector.subtract(point, around), vector.add(point, around), trip.at_once)
	if space.native:is_clear(agent, point, point, true) then
		return point
	end
	local found = end_near(space, agent, point, NEAR_GOAL)
	if not found then
		space:prepare(agent, space.low, space.high, trip.at_once)
		found = end_near(space, agent, point, vector.distance(point, space.low) + vector.distance(space.low, space.high))
	end
	return found and found.point
end

return trip
