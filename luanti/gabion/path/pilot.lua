-- Moves an entity along a path, in strides: straight moves at one velocity, each tested against the map as it is now.
-- Its positions are those of the middle of the entity's box, but for `pos`, which is the engine's.

local import = ...
local check = import("check")
local query = import("path/query")

local Pilot = {}
Pilot.__index = Pilot

local USUAL_STEP = tonumber(core.settings:get("dedicated_server_step")) or 0.09
-- Longer strides cost less, and turn later.
local STRIDE_SECONDS = 0.6
-- A stride ends when it has less than this many server steps left, as the next may be longer than the last.
local STEPS_AHEAD = 2
-- Or when the entity has strayed from it by this much.
local ON_COURSE = 0.01
-- A corner of the path counts as reached this near.
local NEAR = 0.1
-- An entity is stuck if it makes less than this share of its way for so many seconds.
local LEAST_HEADWAY, STUCK_SECONDS = 0.1, 1

local STILL = vector.new(0, 0, 0)

local function seconds_ahead(dtime)
	return STEPS_AHEAD * math.max(dtime, USUAL_STEP)
end

function Pilot.new(object)
	local properties = type(object) == "userdata" and object.get_properties and object:get_properties()
	if not properties then
		check.fail("object must be an entity that is in the world")
	end
	local box = properties.collisionbox
	local low, high = vector.sort(vector.new(box[1], box[2], box[3]), vector.new(box[4], box[5], box[6]))
	-- The engine hands back its floats, so a width of 1 may come as 1.0000001.
	local size = vector.round((high - low) * 1000) / 1000
	check.number(math.max(size.x, size.y, size.z), 0, query.MAX_SIZE, "each side of the entity's collisionbox")
	local agent = query.new_agent(size.x, size.y, size.z, 0)
	return setmetatable({ object = object, middle = (low + high) / 2, agent = agent, stuck_for = 0 }, Pilot)
end

-- `points` are the corners ahead, or nil. If it `leads_out` of where the entity cannot be, the first leg is not tested.
function Pilot:set_path(points, leads_out)
	self.points, self.leads_out, self.is_new = points, leads_out, true
end

function Pilot:is_clear(from, to)
	return self.space.native:is_clear(self.agent, from, to, true)
end

function Pilot:move_to(point)
	self.object:move_to(point - self.middle, true)
	return point
end

function Pilot:is_on_course(pos)
	local from, velocity, elapsed, middle = self.stride.from, self.stride.velocity, self.stride.elapsed, self.middle
	return math.abs(from.x + velocity.x * elapsed - pos.x - middle.x)
		+ math.abs(from.y + velocity.y * elapsed - pos.y - middle.y)
		+ math.abs(from.z + velocity.z * elapsed - pos.z - middle.z) < ON_COURSE
end

-- Counts a step, and says whether the stride goes on. Most steps end here, so this makes no garbage.
function Pilot:cruise(pos, dtime, speed)
	local stride = self.stride
	if not stride then
		return false
	end
	stride.elapsed = stride.elapsed + dtime
	if stride.edition ~= self.space.edition then
		stride.edition, stride.is_barred = self.space.edition, not self:is_clear(stride.from, stride.to)
	end
	return not (self.is_new or stride.is_barred) and stride.speed == speed
		and stride.elapsed + seconds_ahead(dtime) <= stride.seconds and self:is_on_course(pos)
end

-- Takes back what the last step carried the entity into. Returns where it is now, and whether it is stuck.
function Pilot:end_stride(pos, dtime)
	local at, stride = pos + self.middle, self.stride
	if not stride then
		return at, false
	end
	local flown, expected = vector.distance(stride.from, at), vector.length(stride.velocity) * stride.elapsed
	-- Unless the engine has steered it round the obstacle, or someone has moved it.
	if stride.is_barred and self:is_on_course(pos) or stride.elapsed > stride.seconds and flown <= expected + NEAR then
		local before = stride.from + stride.velocity * (stride.elapsed - dtime)
		if self:is_clear(before, before) and not self:is_clear(before, at) then
			at = self:move_to(vector.copy(self.space.native:farthest_clear(self.agent, before, at)))
		end
	end
	self.stride, self.stuck_for = nil, flown < LEAST_HEADWAY * expected and self.stuck_for + stride.elapsed or 0
	local is_stuck = self.stuck_for > STUCK_SECONDS
	self.stuck_for = is_stuck and 0 or self.stuck_for
	return at, is_stuck
end

-- Drops the corners that are reached, and those past which the next is in sight. Returns where the entity is now.
function Pilot:pass_corners(at, reach)
	local points = self.points
	while points[1] do
		local distance = vector.distance(at, points[1])
		if not (points[2] and (distance < reach or self.is_new) and self:is_clear(at, points[2])) then
			if distance >= NEAR or not self:is_clear(points[1], points[1]) then
				break
			end
			at = self:move_to(points[1])
		end
		table.remove(points, 1)
		self.leads_out = false
	end
	return at
end

-- A stride towards a corner, if it is clear. One that would be over too soon is slowed down.
function Pilot:try_stride(at, corner, speed, least_seconds)
	local distance = vector.distance(at, corner)
	local length = math.min(distance, speed * math.max(STRIDE_SECONDS, least_seconds))
	local way, seconds = vector.direction(at, corner) * length, math.max(length / speed, least_seconds)
	local to = at + way
	if self.leads_out and distance >= NEAR or self:is_clear(at, to) then
		return { from = at, to = to, velocity = way / seconds, seconds = seconds, elapsed = 0, speed = speed,
			edition = self.space.edition }
	end
end

-- Begins the next stride, or halts. Returns false if the way is barred; `points` is then nil, as it is at its end.
function Pilot:steer(at, dtime, speed)
	local least_seconds = seconds_ahead(dtime)
	at = self.points and self:pass_corners(at, speed * least_seconds)
	local corner = self.points and self.points[1]
	self.stride = corner and self:try_stride(at, corner, speed, least_seconds)
	self.points, self.is_new = self.stride and self.points, false
	self.object:set_velocity(self.stride and self.stride.velocity or STILL)
	self.object:set_acceleration(STILL)
	return self.stride ~= nil or not corner
end

function Pilot:halt()
	self.points, self.stride = nil, nil
	self.object:set_velocity(STILL)
end

return Pilot
