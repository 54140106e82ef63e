-- Leads an entity to a target that may move: decides when to ask for a path, and hands each to a pilot.

local import = ...
local check = import("check")
local commons = import("path/commons")
local Pilot = import("path/pilot")
local query = import("path/query")
local rules = import("path/rules")
local Space = import("path/space")

local Follower = {}
Follower.__index = Follower

local MIN_SPEED, MAX_SPEED = 0.01, 100
-- How far an entity is led out of a place where it cannot be, and how far from such a target it has arrived.
local SNAP = 1.5
-- Seconds between requests: after the way was barred, while the target moves, and while there is no way to it.
local AFTER_BLOCK, AFTER_MOVE, AFTER_FAILURE = 0.1, 0.5, 1
-- Seconds after which it looks for a shorter way, if the map has changed.
local AFTER_CHANGE = 4
-- A path serves until its target has moved by this share of the way that is left, and by this many nodes.
local TARGET_DRIFT, LEAST_DRIFT = 0.25, 0.25
-- A path that ends this near to its start gets the entity nowhere.
local DEAD_END = 1
-- A follower looks this far for its target by itself, which is outside the budget.
local SIGHT = 32
-- It trails its target by at most this many corners, before it asks for a shorter way.
local MOST_POINTS_AHEAD = 5
-- A target may lie this deep in a surface, and still be seen.
local SURFACE = 0.02

-- Whether a straight line passes a walkable box that it does not start in, whatever the follower's own rules.
local function is_walled_off(from, to)
	local low, high = vector.sort(vector.round(from), vector.round(to))
	local space = Space.new(low, high, rules.of({}))
	space:read(low, high, 0, Space.at_once)
	local is_walled = space.native:is_clear(query.POINT, from, from) and not space.native:is_clear(query.POINT, from, to)
	space.native:close()
	return is_walled
end

function Follower:request(at, goal)
	local options, space = { snap = SNAP, partial = true, search_distance = self.search_distance }, nil
	self.pending, space = self.ask(at, goal, options, self.pilot.agent, function(points, status)
		local leads_out = points ~= nil and not vector.equals(points[1], at)
		if leads_out and is_walled_off(at, points[1]) then
			points, status = nil, "start_blocked"
		end
		self.pending, self.since_request, self.status, self.goal = nil, 0, status, goal
		self.is_dead_end = not points or vector.distance(at, points[#points]) < DEAD_END
		self.pilot.space, self.edition = space, space.edition
		self.pilot:set_path(points and { unpack(points, leads_out and 1 or 2) }, leads_out)
	end)
end

-- Whether the target has moved too far from where the last path was meant to lead.
function Follower:has_drifted(at, goal)
	local way, last = 0, at
	for _, corner in ipairs(self.pilot.points or {}) do
		way, last = way + vector.distance(last, corner), corner
	end
	way = way + vector.distance(last, self.goal)
	return vector.distance(goal, self.goal) > math.max(TARGET_DRIFT * way, LEAST_DRIFT)
end

function Follower:wants_path(at, goal)
	if self.pending then
		return false
	elseif not self.goal then
		return self.since_request >= AFTER_BLOCK
	elseif self:has_drifted(at, goal) then
		return self.since_request >= AFTER_MOVE
	elseif self.pilot.points then
		return self.since_request >= AFTER_CHANGE and self.edition ~= self.pilot.space.edition
	elseif vector.distance(at, goal) <= LEAST_DRIFT then
		return false
	end
	return self.since_request >= (self.is_dead_end and AFTER_FAILURE or AFTER_BLOCK)
end

-- Leads the path on to a goal that is in sight of one of its last points, which spares a search.
function Follower:extend_path(at, goal)
	local pilot = self.pilot
	if self.status ~= "found" or pilot.leads_out or not self:has_drifted(at, goal) then
		return false
	end
	local ahead = pilot.points or {}
	for last = math.max(#ahead - 1, 0), math.min(#ahead, MOST_POINTS_AHEAD - 1) do
		local point = ahead[last] or at
		if vector.distance(point, goal) < SIGHT and pilot:is_clear(point, goal) then
			ahead[last + 1], ahead[last + 2] = goal, nil
			self.goal, self.since_request = goal, 0
			pilot:set_path(ahead, false)
			return true
		end
	end
	return false
end

function Follower:forget_path()
	self.goal, self.status = nil, nil
	self.pilot:set_path(nil, false)
end

function Follower:stop()
	if self.pending then
		self.pending:cancel()
	end
	self.pending, self.since_request = nil, math.huge
	self:forget_path()
	self.pilot:halt()
end

-- The status of an entity that stands still.
function Follower:standing(at, goal)
	if not self.goal or self:has_drifted(at, goal) then
		return "waiting"
	elseif self.status == "found" and vector.distance(at, self.goal) <= SNAP + SURFACE then
		local seen = self.pilot.space.native:farthest_clear(query.POINT, at, self.goal)
		if vector.distance(seen, self.goal) <= SURFACE then
			return "arrived"
		end
	end
	return self.is_dead_end and "blocked" or "waiting"
end

function Follower:step(target, dtime, speed)
	check.type(target, "table", "target")
	self.since_request = self.since_request + check.number(dtime, 0, math.huge, "dtime")
	local pilot = self.pilot
	local pos = pilot.object:get_pos()
	if not pos then
		return "blocked"
	elseif pilot:cruise(pos, dtime, speed) then
		return "moving"
	end
	check.number(speed, MIN_SPEED, MAX_SPEED, "speed")
	local goal = check.position(target, "target") + pilot.middle
	local at, is_stuck = pilot:end_stride(pos, dtime)
	if is_stuck and pilot.space:is_live() then
		-- It may have met a change that was not announced.
		pilot.space:outdate_all(at, at, SNAP)
	end
	if is_stuck or pilot.space and not commons.keep(pilot.space) then
		pilot.space = nil
		self:forget_path()
	end
	if self:wants_path(at, goal) and not self:extend_path(at, goal) then
		self:request(at, goal)
	end
	if not pilot:steer(at, dtime, speed) then
		self:forget_path()
	end
	return pilot.stride and "moving" or self:standing(at, goal)
end

-- `ask(from, to, options, agent, callback)` requests a path, and returns the request and its space.
return function(object, options, ask)
	local speed = check.number(options.speed or 4, MIN_SPEED, MAX_SPEED, "options.speed")
	local follower = setmetatable(
		{ pilot = Pilot.new(object), ask = ask, search_distance = options.search_distance, since_request = math.huge },
		Follower)
	-- Mob mods serialize a mob's fields, so this one holds nothing but its speed.
	return setmetatable({ speed = speed }, {
		__index = {
			step = function(handle, target, dtime) return follower:step(target, dtime, handle.speed) end,
			stop = function() follower:stop() end,
		},
	})
end
