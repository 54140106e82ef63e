-- Where a path starts and ends: at the points given, or as near to them as `snap` and `partial` allow.

local import = ...
local Space = import("path/space")

local ends = {}

-- How much further a station may be than the nearest free place.
local STATION_SLACK = 0.5
-- A partial path ends near its goal, as a rule. If not, the space is looked through in cubes of the second size.
local NEAR_GOAL, CUBE = 3, 32
-- Towards each face, edge and corner, by twice the distance that the C++ side keeps a point from a box.
local NUDGES = {}
for index = 1, 26 do
	local steps = vector.new(math.floor(index / 9), index % 3, math.floor(index / 3) % 3)
	NUDGES[index] = vector.apply(steps, function(step) return ({ [0] = 0, 1, -1 })[step] / 128 end)
end

-- Why the agent cannot be at a point, or nil.
local function hindrance(space, agent, point, if_blocked, pause)
	if not space:holds(point) then
		return "outside"
	end
	space:read(point, point, agent.reach, pause)
	return not space.native:is_clear(agent, point, point, true) and if_blocked or nil
end

-- Returns an end, and its hindrance. A point on a box's face, such as an entity's feet, gives a free one beside it.
function ends.settle(space, agent, point, if_blocked, pause)
	local problem = hindrance(space, agent, point, if_blocked, pause)
	for _, nudge in ipairs(problem == if_blocked and agent.reach == 0 and NUDGES or {}) do
		local beside = point + nudge
		if space.native:is_clear(agent, beside, beside) then
			return beside, nil
		end
	end
	return point, problem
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
function ends.choose(space, query, is_last_try, pause)
	local agent = query.agent
	local start = end_near(space, agent, query.from, query.snap)
	if not start then
		return nil, hindrance(space, agent, query.from, "start_blocked", Space.at_once) or "unreachable"
	end
	local goal = end_near(space, agent, query.to, query.snap)
	if goal and (start.region or region_of(space, agent, start)) == (goal.region or region_of(space, agent, goal)) then
		return start, goal
	elseif is_last_try and query.partial then
		return start, nearest_reachable(space, query, start, pause)
	elseif not goal then
		return nil, hindrance(space, agent, query.to, "goal_blocked", Space.at_once) or "unreachable"
	elseif is_last_try and query.snap > 0 then
		start, goal = snap_ends(space, query, start, goal)
		if start and goal then
			return start, goal
		end
	end
	return nil, "unreachable"
end

function ends.nearest_free(space, agent, point)
	local around = NEAR_GOAL + STATION_SLACK + agent.reach
	space:prepare(agent, vector.subtract(point, around), vector.add(point, around), Space.at_once)
	if space.native:is_clear(agent, point, point, true) then
		return point
	end
	local found = end_near(space, agent, point, NEAR_GOAL)
	if not found then
		space:prepare_all(agent, Space.at_once)
		found = end_near(space, agent, point, vector.distance(point, space.low) + vector.distance(space.low, space.high))
	end
	return found and found.point
end

return ends
