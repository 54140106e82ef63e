-- Steers an entity along paths to a target. Before each stride it tests that stride against the map as it is now.

local import = ...
local check = import("check")
local commons = import("path/commons")

local Follower = {}
Follower.__index = Follower

local MAX_SPEED = 100
local USUAL_STEP = tonumber(core.settings:get("dedicated_server_step")) or 0.09
-- A stride is tested for this many server steps, as the next may be longer than the last.
local STEPS_AHEAD = 2
-- A corner of the path counts as reached this near.
local NEAR = 0.1
-- How far an entity is led out of a place where it cannot be, and how far from a blocked target it has arrived.
local SNAP = 1.5
-- Seconds between requests: after the way was barred, while the target moves, and while there is no way to it.
local AFTER_BLOCK, AFTER_MOVE, AFTER_FAILURE = 0.1, 0.5, 1
-- A path serves until its target has moved by this share of its distance, and by this many nodes.
local TARGET_DRIFT, LEAST_DRIFT = 0.25, 0.25
-- An entity is stuck if it makes less than this share of its way for so many seconds.
local LEAST_HEADWAY, STUCK_SECONDS = 0.1, 1

local STILL = vector.new(0, 0, 0)

-- `ask(from, to, options, callback)` requests a path, and returns the request and its space.
function Follower.new(object, options, ask)
	local properties = type(object) == "userdata" and object.get_properties and object:get_properties()
	if not properties then
		check.fail("object must be an entity that is in the world")
	end
	local box = properties.collisionbox
	local low, high = vector.sort(vector.new(box[1], box[2], box[3]), vector.new(box[4], box[5], box[6]))
	-- The engine hands back its floats, so a width of 1 may come as 1.0000001.
	local size = vector.round((high - low) * 1000) / 1000
	return setmetatable({
		speed = check.number(options.speed or 4, 0, MAX_SPEED, "options.speed"),
		object = object,
		ask = ask,
		middle = (low + high) / 2,
		agent = { width = math.max(size.x, size.z), height = size.y, radius = 0 },
		search_distance = options.search_distance,
		since_request = math.huge,
		stuck_for = 0,
	}, Follower)
end

function Follower:is_clear(from, to)
	return self.space.native:is_clear(self.agent, from, to, true)
end

function Follower:request(at, goal)
	local options = { width = self.agent.width, height = self.agent.height, snap = SNAP, partial = true,
		search_distance = self.search_distance }
	local space
	self.pending, space = self.ask(at, goal, options, function(points, status)
		self.pending, self.since_request, self.space = nil, 0, space
		self.points, self.status, self.goal = points, status, goal
		-- A path that starts elsewhere first leads the entity out of where it cannot be.
		self.next, self.is_new = points and vector.equals(points[1], at) and 2 or 1, true
		self.is_dead_end = not points or vector.distance(at, points[#points]) < 1
	end)
end

function Follower:wants_path(at, goal)
	if self.pending then
		return false
	elseif not self.goal then
		return self.since_request >= AFTER_BLOCK
	elseif vector.distance(goal, self.goal) > math.max(TARGET_DRIFT * vector.distance(at, goal), LEAST_DRIFT) then
		return self.since_request >= AFTER_MOVE
	elseif self.points or self.status == "found" and vector.distance(at, self.last_point) <= 2 * NEAR then
		return false
	end
	return self.since_request >= (self.is_dead_end and AFTER_FAILURE or AFTER_BLOCK)
end

function Follower:drop_path()
	self.points, self.goal, self.status, self.stride = nil, nil, nil, nil
end

function Follower:move_to(point)
	self.object:move_to(point - self.middle, true)
	return point
end

-- Deals with a last stride that went too far, or nowhere. Returns where the entity is now.
function Follower:review_stride(at, dtime)
	local stride = self.stride
	self.stride = nil
	local flown = vector.distance(stride.from, at)
	self.stuck_for = flown < LEAST_HEADWAY * stride.speed * dtime and self.stuck_for + dtime or 0
	if self.stuck_for > STUCK_SECONDS then
		self.stuck_for = 0
		-- It may have met a change that was not announced.
		self.space:outdate_all(vector.subtract(at, SNAP), vector.add(at, SNAP))
		self:drop_path()
	elseif dtime > stride.seconds and flown <= stride.speed * dtime + NEAR and not self:is_clear(stride.to, at) then
		return self:move_to(stride.to)
	end
	return at
end

-- Goes on to the next corner, wherever that is in sight. Returns where the entity is now.
function Follower:pass_corners(at, reach)
	local points = self.points
	while points[self.next] do
		local distance, after = vector.distance(at, points[self.next]), points[self.next + 1]
		if not (after and (distance < reach or self.is_new) and self:is_clear(at, after)) then
			if distance >= NEAR then
				break
			end
			at = self:move_to(points[self.next])
		end
		self.next = self.next + 1
	end
	self.is_new = false
	return at
end

-- The velocity along the path, or nil if that has ended or is barred.
function Follower:steer(at, dtime)
	local seconds = STEPS_AHEAD * math.max(dtime, USUAL_STEP)
	local reach = self.speed * seconds
	at = self:pass_corners(at, reach)
	local corner = self.points[self.next]
	if not corner then
		self.points, self.last_point = nil, at
		return nil
	end
	local way = (corner - at) * math.min(reach / vector.distance(at, corner), 1)
	if self.next > 1 and not self:is_clear(at, at + way) then
		return self:drop_path()
	end
	self.stride = { from = at, to = at + way, seconds = seconds, speed = vector.length(way) / seconds }
	return way / seconds
end

function Follower:stop()
	if self.pending then
		self.pending:cancel()
	end
	self.pending, self.since_request = nil, math.huge
	self:drop_path()
	self.object:set_velocity(STILL)
end

-- Sets the entity's velocity. Returns "moving", "waiting", "arrived" or "blocked".
function Follower:step(target, dtime)
	local goal, at = check.position(target, "target") + self.middle, self.object:get_pos()
	check.number(dtime, 0, math.huge, "dtime")
	if not at then
		return "blocked"
	end
	at, self.since_request = at + self.middle, self.since_request + dtime
	if self.space then
		commons.keep(self.space)
		if self.space.is_given_up then
			self.space = nil
			self:drop_path()
		end
	end
	if self.stride then
		at = self:review_stride(at, dtime)
	end
	local velocity = self.points and self:steer(at, dtime)
	self.object:set_velocity(velocity or STILL)
	if self:wants_path(at, goal) then
		self:request(at, goal)
	end
	if velocity then
		return "moving"
	elseif self.status == "found" then
		return "arrived"
	end
	return self.status and self.is_dead_end and "blocked" or "waiting"
end

return Follower
