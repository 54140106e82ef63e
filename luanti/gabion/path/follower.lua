-- Steers an entity along paths to a target. In each step it tests the way just ahead against the map as it is now.

local import = ...
local check = import("check")
local commons = import("path/commons")
local query = import("path/query")

local Follower = {}
Follower.__index = Follower

local MIN_SPEED, MAX_SPEED = 0.01, 100
local USUAL_STEP = tonumber(core.settings:get("dedicated_server_step")) or 0.09
-- A stride is a straight move at one velocity, for at most this long. Longer ones cost less, and turn later.
local STRIDE_SECONDS = 0.6
-- It is given up when it has less than this many server steps left, as the next may be longer than the last.
local STEPS_AHEAD = 2
-- Or when the entity has strayed from it by this much.
local ON_COURSE = 0.01
-- A corner of the path counts as reached this near.
local NEAR = 0.1
-- How far an entity is led out of a place where it cannot be, and how far from a blocked target it has arrived.
local SNAP = 1.5
-- Seconds between requests: after the way was barred, while the target moves, and while there is no way to it.
local AFTER_BLOCK, AFTER_MOVE, AFTER_FAILURE = 0.1, 0.5, 1
-- A path serves until its target has moved by this share of its distance, and by this many nodes.
local TARGET_DRIFT, LEAST_DRIFT = 0.25, 0.25
-- A follower looks this far for its target by itself, which is outside the budget.
local SIGHT = 32
-- It trails its target by at most this many corners, before it asks for a shorter way.
local MOST_POINTS_AHEAD = 5
-- An entity is stuck if it makes less than this share of its way for so many seconds.
local LEAST_HEADWAY, STUCK_SECONDS = 0.1, 1

local STILL = vector.new(0, 0, 0)

local function seconds_ahead(dtime)
	return STEPS_AHEAD * math.max(dtime, USUAL_STEP)
end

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
	check.number(math.max(size.x, size.y, size.z), 0, query.MAX_SIZE, "each side of the entity's collisionbox")
	return setmetatable({
		speed = check.number(options.speed or 4, MIN_SPEED, MAX_SPEED, "options.speed"),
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

-- Whether the target has moved too far from where the last path was meant to lead.
function Follower:has_drifted(at, goal)
	return vector.distance(goal, self.goal) > math.max(TARGET_DRIFT * vector.distance(at, goal), LEAST_DRIFT)
end

function Follower:wants_path(at, goal)
	if self.pending then
		return false
	elseif not self.goal then
		return self.since_request >= AFTER_BLOCK
	elseif self:has_drifted(at, goal) then
		return self.since_request >= AFTER_MOVE
	elseif self.points or vector.distance(at, goal) <= LEAST_DRIFT then
		return false
	end
	return self.since_request >= (self.is_dead_end and AFTER_FAILURE or AFTER_BLOCK)
end

-- Leads the path on to a goal that is in sight of one of its last points, which spares a search.
function Follower:extend_path(at, goal)
	if self.status ~= "found" or self.next == 1 then
		return false
	end
	local points = { at, unpack(self.points or {}, self.points and self.next or 1) }
	for last = math.max(#points - 1, 1), math.min(#points, MOST_POINTS_AHEAD) do
		if vector.distance(points[last], goal) < SIGHT and self:is_clear(points[last], goal) then
			points[last + 1], points[last + 2] = goal, nil
			self.points, self.next, self.is_new, self.goal, self.since_request = points, 2, true, goal, 0
			return true
		end
	end
	return false
end

function Follower:drop_path()
	self.points, self.goal, self.status, self.stride = nil, nil, nil, nil
end

function Follower:move_to(point)
	self.object:move_to(point - self.middle, true)
	return point
end

-- Whether the entity can keep its velocity for another step. Most steps end here, so this makes no garbage.
function Follower:is_cruising(pos, dtime)
	local stride = self.stride
	if stride.elapsed + seconds_ahead(dtime) > stride.seconds or stride.speed ~= self.speed then
		return false
	end
	local from, velocity, elapsed, middle = stride.from, stride.velocity, stride.elapsed, self.middle
	local drift = math.abs(from.x + velocity.x * elapsed - pos.x - middle.x)
		+ math.abs(from.y + velocity.y * elapsed - pos.y - middle.y)
		+ math.abs(from.z + velocity.z * elapsed - pos.z - middle.z)
	local is_tested = stride.edition == self.space.edition
	stride.edition = self.space.edition
	return drift < ON_COURSE and (is_tested or self:is_clear(from, stride.to))
end

-- Deals with a stride that went too far, or nowhere. Returns where the entity is now.
function Follower:end_stride(at)
	local stride = self.stride
	self.stride = nil
	local flown, expected = vector.distance(stride.from, at), vector.length(stride.velocity) * stride.elapsed
	self.stuck_for = flown < LEAST_HEADWAY * expected and self.stuck_for + stride.elapsed or 0
	if self.stuck_for > STUCK_SECONDS then
		self.stuck_for = 0
		-- It may have met a change that was not announced.
		self.space:outdate_all(vector.subtract(at, SNAP), vector.add(at, SNAP))
		self:drop_path()
	elseif stride.elapsed > stride.seconds and flown <= expected + NEAR and not self:is_clear(stride.to, at) then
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

-- A stride towards a corner, if it is clear. One that would be over too soon is slowed down.
function Follower:try_stride(at, corner, least_seconds, most_seconds)
	local distance = vector.distance(at, corner)
	local length = math.min(distance, self.speed * most_seconds)
	local way, seconds = (corner - at) * (length / distance), math.max(length / self.speed, least_seconds)
	local to = at + way
	if self.next == 1 or self:is_clear(at, to) then
		return { from = at, to = to, velocity = way / seconds, seconds = seconds, elapsed = 0, speed = self.speed,
			edition = self.space.edition }
	end
end

-- Sets the next stride, unless the path has ended or is barred.
function Follower:steer(at, dtime)
	local least = seconds_ahead(dtime)
	at = self:pass_corners(at, self.speed * least)
	local corner = self.points[self.next]
	if not corner then
		self.points = nil
		return
	end
	self.stride = self:try_stride(at, corner, least, math.max(STRIDE_SECONDS, least))
	if not self.stride then
		self:drop_path()
	end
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
	local pos = self.object:get_pos()
	if not pos then
		return "blocked"
	end
	self.since_request = self.since_request + check.number(dtime, 0, math.huge, "dtime")
	if self.stride then
		self.stride.elapsed = self.stride.elapsed + dtime
		if not self.is_new and self:is_cruising(pos, dtime) then
			return "moving"
		end
	end
	check.number(self.speed, MIN_SPEED, MAX_SPEED, "speed")
	local goal, at = check.position(target, "target") + self.middle, pos + self.middle
	if self.stride then
		at = self:end_stride(at)
	end
	if self.space then
		commons.keep(self.space)
		if self.space.is_given_up then
			self.space = nil
			self:drop_path()
		end
	end
	if self:wants_path(at, goal) and not self:extend_path(at, goal) then
		self:request(at, goal)
	end
	if self.points then
		self:steer(at, dtime)
	end
	self.object:set_velocity(self.stride and self.stride.velocity or STILL)
	if self.stride then
		return "moving"
	elseif not self.goal or self:has_drifted(at, goal) then
		return "waiting"
	elseif self.status == "found" then
		return vector.distance(at, self.goal) <= SNAP + NEAR and "arrived" or "waiting"
	end
	return self.is_dead_end and "blocked" or "waiting"
end

return Follower
